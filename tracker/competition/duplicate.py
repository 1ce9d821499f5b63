"""Duplicate scoring: every table plays the same deal, a *board*, and like is compared with like."""

from collections.abc import Sequence


def compare(tables: Sequence[Sequence[int]]) -> list[list[int]]:
    """One board's nets, by table and seat, restated against those who held the same cards.

    Each becomes the player's net less the mean net of that seat at the other tables, to the nearest
    point. A table on its own has nobody to be compared with, and gets nothing.
    """
    if len(tables) == 1:
        return [[0] * len(tables[0])]
    totals = [sum(seat) for seat in zip(*tables, strict=True)]
    return [
        [
            _nearest(len(tables) * net - total, len(tables) - 1)
            for net, total in zip(table, totals, strict=True)
        ]
        for table in tables
    ]


def _nearest(numerator: int, denominator: int) -> int:
    """Halves go away from zero, so that gains and losses round alike."""
    size = (2 * abs(numerator) + denominator) // (2 * denominator)
    return size if numerator >= 0 else -size
