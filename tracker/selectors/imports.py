"""A club's imports, and what each of them made."""

from django.db.models import QuerySet

from tracker.models import Club, Game, Match, Tournament
from tracker.models.games import GameQuerySet
from tracker.models.imports import Import


def imports_of(club: Club) -> QuerySet[Import]:
    """Newest first, without their files."""
    return club.imports.exclude(status=Import.Status.CANCELLED).defer("data")


def games_of(source: Import) -> GameQuerySet:
    return Game.objects.filter(imported__source=source)


def matches_made(source: Import) -> QuerySet[Match]:
    return Match.objects.filter(pk__in=games_of(source).values("match"))


def tournaments_made(source: Import) -> QuerySet[Tournament]:
    return Tournament.objects.filter(pk__in=games_of(source).values("match__tournament"))
