"""Which games can be reviewed, and what their reviews found."""

import hashlib
from collections.abc import Iterable
from datetime import datetime
from uuid import UUID

from tracker.engine import Deal, Play, Record, State, audit
from tracker.engine.cards import in_order
from tracker.models import Seat
from tracker.models.reviews import Review
from tracker.selectors.records import record_of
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
    seats = Seat.objects.counted().filter(member__player__in=set(player_ids))
    reviewed = seats.filter(game__review__isnull=False).order_by("game__played_at")
    rows = reviewed.values_list("game__played_at", "position", "game__review__seats")
    return [(played_at, found[seat]["lost"]) for played_at, seat, found in rows if found]
