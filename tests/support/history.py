"""A club with a past, and what its caches hold."""

from datetime import UTC, date, datetime, timedelta

from django.urls import reverse

from tests.support import make
from tracker.engine import Rules, settle
from tracker.models import Game, Link, Match, Member, Player, Seat
from tracker.models.history import CountedGame, Ledger, PlayerDay
from tracker.services.links import link_for
from tracker.services.recount import recount
from tracker.services.seasons import save_season

FIRST_EVENING = datetime(2025, 1, 3, 19, tzinfo=UTC)


def evening(days):
    return FIRST_EVENING + timedelta(days=days)


def people(club, names="Mei Tom Ana Raj"):
    return [Player.objects.create(club=club, name=name) for name in names.split()]


def store_games(club, tables):
    """A match for each (players, [(time, scores), ...]), in the same seats throughout."""
    rows = {Match: [], Member: [], Game: [], Seat: []}
    for players, games in tables:
        match = Match(club=club)
        members = [
            Member(match=match, player=player, bot="" if player else "greedy", position=n, seat=n)
            for n, player in enumerate(players)
        ]
        rows[Match].append(match)
        rows[Member] += members
        for number, (moment, scores) in enumerate(games, 1):
            game = Game(match=match, number=number, dealer=0, status="counted", played_at=moment)
            rows[Game].append(game)
            rows[Seat] += [
                Seat(game=game, position=m.seat, member=m, credited=m.player, **result._asdict())
                for m, result in zip(members, settle(scores), strict=True)
            ]
    for model, made in rows.items():
        model.objects.bulk_create(made)
    return rows[Game]


def play(club, scores, at=FIRST_EVENING):
    """One game, from {player: score} in turn order. A player of None is a bot."""
    return store_games(club, [(list(scores), [(at, list(scores.values()))])])[0]


def random_scores(rng, size):
    total = Rules().total(size)
    shares = [rng.gammavariate(5, 1) for _ in range(size)]
    scores = [10 * round(total * share / sum(shares) / 10) for share in shares[1:]]
    return [total - sum(scores), *scores] if sum(scores) <= total else random_scores(rng, size)


def season(club, **terms):
    year = {"name": "2025", "starts_on": date(2025, 1, 1), "ends_on": date(2025, 12, 31)}
    return save_season(by=make.organiser_of(club), club=club, **year | terms)


def club_url(club, name="club-home", *args):
    return reverse(name, args=[link_for(Link.Role.WATCH, club=club).token, *args])


def cached(club):
    days = PlayerDay.objects.filter(club=club).values_list("player", "day", "career")
    games = CountedGame.objects.filter(club=club).values_list("game", flat=True)
    return {(player, day): career for player, day, career in days}, set(games)


def from_scratch(club):
    for model in (Ledger, CountedGame, PlayerDay):
        model.objects.filter(club=club).delete()
    recount(club.pk)
    return cached(club)
