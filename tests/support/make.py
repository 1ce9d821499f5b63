"""Rows for tests, made with little ceremony."""

from itertools import count

from django.contrib.auth.models import User
from django.urls import reverse
from django.utils import timezone

from tracker.models import Club, Entrant, Match, Member, Player, Round, Table, Tournament
from tracker.services import jobs
from tracker.services.matches import start_match
from tracker.services.writes import Actor

PASSWORD = "seven of hearts"
_numbers = count(1)


def club(name="Friday Club", **fields):
    made = Club.objects.create(name=name, **fields)
    made.organisers.add(User.objects.create_user(f"organiser{next(_numbers)}", password=PASSWORD))
    return made


def organiser_of(club):
    return Actor(organiser=club.organisers.first(), visitor="desk")


def pad(people=("Mei", "Tom", "Ana"), **options):
    """A score pad's link to edit; its match is ``link.match``."""
    return start_match(by=Actor(), people=people, **options)


def match_url(name, link, *args, match=None):
    return reverse(name, args=[link.token, (match or link.match).pk, *args])


def tournament_table(club, names=("Mei", "Tom", "Ana"), games=1, **fields):
    """The match at the only table of a tournament's first round, which has started."""
    tournament = Tournament.objects.create(club=club, name="Cup", games_per_round=games, **fields)
    match = Match.objects.create(
        club=club,
        tournament=tournament,
        house_rules=tournament.house_rules,
        online=tournament.online,
        ends_on="games",
        target=games,
    )
    round = Round.objects.create(tournament=tournament, number=1, started_at=timezone.now())
    Table.objects.create(round=round, number=1, match=match)
    for seat, name in enumerate(names):
        player = Player.objects.create(club=club, name=name)
        Entrant.objects.create(tournament=tournament, player=player, number=seat + 1)
        Member.objects.create(match=match, player=player, position=seat, seat=seat)
    return match


def run_jobs(*kinds, most=1000):
    """Run the waiting jobs of these kinds, due or not, until none is left; say how many ran."""
    for ran in range(most):
        waiting = (job for slow in (False, True) for job in jobs.waiting(slow=slow))
        job = next((job for job in waiting if job.kind in kinds), None)
        if job is None:
            return ran
        if jobs.claim(job):
            jobs.run(job)
    return most
