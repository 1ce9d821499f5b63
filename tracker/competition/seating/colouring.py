"""Exactly balanced seats at tables that are all one size, by colouring a bipartite graph."""

from collections import defaultdict
from collections.abc import Hashable, Sequence

from tracker.competition.seating.tables import Round


def balance_exactly(rounds: Sequence[Round], games: int) -> list[Round]:
    """Give everyone each seat once in every run of as many rounds as a table has seats."""
    size = len(rounds[0][0])
    balanced: list[Round] = []
    for start in range(0, len(rounds), size):
        run = rounds[start : start + size]
        balanced += _paired(run, games) if (len(run), size) == (2, 4) else _all_different(run, size)
    return balanced


def _all_different(run: Sequence[Round], size: int) -> list[Round]:
    """Players and tables are the vertices, and an edge's colour is the seat."""
    edges = [
        (player, (number, index))
        for number, tables in enumerate(run)
        for index, table in enumerate(tables)
        for player in table
    ]
    seated = [[list(table) for table in tables] for tables in run]
    for (player, (number, index)), seat in zip(edges, _colour(edges, size), strict=True):
        seated[number][index][seat] = player
    return seated


def _paired(run: Sequence[Round], games: int) -> list[Round]:
    """Two rounds at tables of four, where the second seat should make up for the first.

    Each player is an edge between their two tables. First goes with last and second with third,
    except that with two games it is opposite seats that cover all four between them.
    """
    partner = (2, 3, 0, 1) if games % 4 == 2 else (3, 2, 1, 0)
    before, after = (
        {player: index for index, table in enumerate(tables) for player in table} for tables in run
    )
    first, second = ([list(table) for table in tables] for tables in run)
    edges = [(before[player], after[player]) for player in before]
    for player, seat in zip(before, _colour(edges, 4), strict=True):
        first[before[player]][seat] = second[after[player]][partner[seat]] = player
    return [first, second]


def _colour(edges: Sequence[tuple[Hashable, Hashable]], colours: int) -> list[int]:
    """König's theorem: no two edges at a vertex alike, given as many colours as its degree."""
    ends = [((0, left), (1, right)) for left, right in edges]
    edge_at: defaultdict[Hashable, dict[int, int]] = defaultdict(dict)
    colour_of: dict[int, int] = {}

    def paint(edge: int, colour: int) -> None:
        colour_of[edge] = colour
        for end in ends[edge]:
            edge_at[end][colour] = edge

    for edge, (left, right) in enumerate(ends):
        wanted, spare = (
            next(colour for colour in range(colours) if colour not in edge_at[end])
            for end in (left, right)
        )
        # Free the wanted colour on the right by exchanging the two along their alternating path.
        path, vertex, colour = [], right, wanted
        while colour in edge_at[vertex]:
            step = edge_at[vertex][colour]
            path.append(step)
            vertex = next(end for end in ends[step] if end != vertex)
            colour = wanted + spare - colour
        for step in path:
            for end in ends[step]:
                del edge_at[end][colour_of[step]]
        for step in path:
            paint(step, wanted + spare - colour_of[step])
        paint(edge, wanted)
    return [colour_of[edge] for edge in range(len(edges))]
