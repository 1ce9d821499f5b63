"""Which games can be reviewed, and what their reviews found."""

import hashlib
from collections.abc import Iterable
from datetime import datetime
from uuid import UUID

from tracker.engine import Deal, Play, Record, State, audit
from tracker.engine.cards import in_order
from tracker.models import Game, Seat
from tracker.models.reviews import Review
from tracker.selectors.records import record_of, with_records
from tracker.selectors.uploads import uploaded_record


def finished_state(record: Record) -> State | None:
    """The game on the engine. None unless it is complete and every play kept the rules."""
    if not record.is_complete or any(finding.turn for finding in audit(record).findings):
        return None
    plays, players = _plays(record), len(record.players)
    played = [play.card for play in plays]
    hands = tuple(tuple(in_order(played[2 * seat :: 2 * players])) for seat in range(players))
    deal = Deal(hands, record.layout, tuple(played[1::2]))
    return State.start(deal, record.rules, record.dealer).after(plays)


def _plays(record: Record) -> list[Play]:
    return [play for turn in record.turns for play in (turn.hand, turn.stock) if play]


def fingerprint(record: Record) -> str:
    """Changes with anything that a review depends on, and not with names or scores."""
    facts = (record.rules, record.dealer, *record.seats, *record.layout, *_plays(record))
    return hashlib.sha256("/".join(map(str, facts)).encode()).hexdigest()


def reviewed_record(review: Review) -> Record | None:
    """The game as it stands now."""
    if review.upload:
        return uploaded_record(review.upload, review.number)
    return record_of(review.game) if review.game else None


def points_lost(player_ids: Iterable[UUID]) -> list[tuple[datetime, float]]:
    """What these players' mistakes cost in each reviewed game that counts, oldest first."""
    wanted = set(player_ids)
    sat_in = Seat.objects.filter(member__player__in=wanted).values("game")
    games = Game.objects.counted().filter(review__isnull=False, pk__in=sat_in)
    return [
        (game.played_at, game.review.seats[seat.position]["lost"])
        for game in with_records(games).select_related("review").order_by("played_at")
        if game.review.seats and game.review.fingerprint == fingerprint(record_of(game))
        for seat in game.seats.all()
        if seat.member.player_id in wanted
    ]
