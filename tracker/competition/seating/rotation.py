"""Rotations: everyone meets as many different people as possible."""

from collections.abc import Iterable

from tracker.competition.seating.chance import Chance
from tracker.competition.seating.conditions import Conditions
from tracker.competition.seating.pins import honour_pins
from tracker.competition.seating.search import Search
from tracker.competition.seating.seats import even_seats
from tracker.competition.seating.tables import Round, deal_out


def draw_rotation(players: Iterable[int], rounds: int, conditions: Conditions) -> list[Round]:
    """Draw ``rounds`` more rounds after the history. The order of ``players`` does not matter."""
    field = sorted(players)
    sizes, pins = conditions.fit(field)
    if not rounds:
        return []
    chance = Chance(conditions.seed)
    start = [honour_pins(deal_out(chance.shuffled(field), sizes), pins) for _ in range(rounds)]
    search = Search(start, conditions.history, lambda _round, player: player not in pins)
    return even_seats(search.run(5_000_000, chance), conditions)
