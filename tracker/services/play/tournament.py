"""A tournament's browser tables start and stop with their round. The caller holds the lock."""

from collections.abc import Callable
from functools import cache, partial
from uuid import UUID

from tracker.models import Match
from tracker.selectors.play import left_away
from tracker.services.play.flow import carry_on, deal_next, locked, restart_wait

TOURNAMENT_CLOCK = 60  # so that one absent player cannot hold up the round


def begin(*matches: Match) -> None:
    """Deal each table's first game, or go on from where it was halted."""
    if not matches:
        return
    assert matches[0].tournament_id
    # Asked only for a first deal, so not when time is added.
    away = cache(partial(left_away, matches[0].tournament_id, coming_to=matches))
    for match in matches:
        _begin(match, away)


def _begin(match: Match, away: Callable[[], set[UUID]]) -> None:
    table_state = locked(match)
    if table_state.table.is_open:
        carry_on(table_state)  # it may have been given more time
        return
    if table_state.game is None:
        table_state.table.clock = TOURNAMENT_CLOCK
        table_state.table.away = [m.position for m in table_state.people if m.player_id in away()]
    table_state.table.is_open = True
    restart_wait(table_state)
    carry_on(deal_next(table_state))


def halt(match: Match) -> None:
    """Stop the table. A game in play is kept as it stands, and does not count."""
    table_state = locked(match)
    if table_state.table.is_open:
        table_state.table.is_open = False
        carry_on(table_state)
