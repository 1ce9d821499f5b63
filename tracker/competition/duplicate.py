"""Duplicate scoring: every table plays the same deal, a *board*, and like is compared with like."""

from collections.abc import Sequence

from tracker.engine import Result


def compare(tables: Sequence[Sequence[Result]]) -> list[tuple[Result, ...]]:
    """One board's results, by table and seat, restated against those who held the same cards.

    ``net`` becomes the player's net less the mean net of that seat at the other tables, to the
    nearest point. ``win`` is a new net above zero, and ``first`` the best net in that seat.
    Scores are kept. A table on its own has nobody to be compared with, and gets nothing.
    """
    if len(tables) == 1:
        return [tuple(Result(result.score, 0, False, False) for result in tables[0])]
    by_seat = [_compare_seat(holders) for holders in zip(*tables, strict=True)]
    return list(zip(*by_seat, strict=True))


def _compare_seat(holders: Sequence[Result]) -> list[Result]:
    total, best = sum(result.net for result in holders), max(result.net for result in holders)
    compared = []
    for result in holders:
        margin = _nearest(len(holders) * result.net - total, len(holders) - 1)
        compared.append(Result(result.score, margin, margin > 0, result.net == best))
    return compared


def _nearest(numerator: int, denominator: int) -> int:
    """Halves go away from zero, so that gains and losses round alike."""
    size = (2 * abs(numerator) + denominator) // (2 * denominator)
    return size if numerator >= 0 else -size
