"""A tournament's browser tables start and stop with their round. The caller holds the lock."""

from tracker.models import Match
from tracker.services.play.flow import carry_on, deal_next, locked, restart_wait

TOURNAMENT_CLOCK = 60  # so that one absent player cannot hold up the round


def begin(match: Match) -> None:
    """Deal the table's first game, or go on from where it was halted."""
    sitting = locked(match)
    if sitting.table.is_open:
        carry_on(sitting)  # it may have been given more time
        return
    if sitting.game is None:
        sitting.table.clock = TOURNAMENT_CLOCK
    sitting.table.is_open = True
    restart_wait(sitting)
    carry_on(deal_next(sitting))


def halt(match: Match) -> None:
    """Stop the table. A game in play is kept as it stands, and does not count."""
    sitting = locked(match)
    if sitting.table.is_open:
        sitting.table.is_open = False
        carry_on(sitting)
