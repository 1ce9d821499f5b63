"""How long each of an organiser's changes keeps results waiting: its longest transaction.

Give numbers of players to measure those sizes alone.
"""

import sys
import time
from unittest.mock import patch

from tests.benchmarks.tournament import ROUNDS, collect_as_the_server_does, store_results
from tests.support.scratch import scratch_database


class TimedLock:
    """Stands in for the lock that SQLite's writers queue on, from BEGIN until after COMMIT."""

    def __init__(self):
        self.entered, self.holds = [], []

    def __enter__(self):
        self.entered.append((time.process_time(), time.perf_counter()))

    def __exit__(self, *error):
        cpu, clock = self.entered.pop()
        self.holds.append((time.process_time() - cpu, time.perf_counter() - clock))


def changes(players):
    """An event from its draw to its title. Each step is a name, a service and its arguments."""
    from django.utils import timezone

    from tests.support import make
    from tests.support.tournaments import entrant, event, matches
    from tracker.selectors.tournaments.schedule import Schedule
    from tracker.selectors.tournaments.standings import Standings
    from tracker.services import roster
    from tracker.services.tournaments import decisions, draws, printing, rounds, seats, undoing

    club = make.club()
    by, cup = make.organiser_of(club), event(club, players - 1, round_count=ROUNDS)

    def step(name, service, **arguments):
        return name, lambda: service(by=by, **arguments)

    one, other, third = (entrant(cup, name) for name in ("P7", "P8", "P9"))
    yield step("A draw", draws.draw, tournament=cup)
    yield step("Drawing again", draws.draw, tournament=cup, again=True)
    last = undoing.last_draw(Schedule(cup))
    yield step("Undoing that", undoing.undo_draw, tournament=cup, change=last)
    yield step("A late entry", roster.enter, tournament=cup, people=["Late"])
    first, second, *_ = drawn = Schedule(cup).rounds
    yield step("Starting a round", rounds.start_round, round=first)
    yield step("A player leaves", roster.set_present, entrant=one, present=False)
    yield step("They return", roster.set_present, entrant=one, present=True)
    yield step("A pin", draws.pin, entrant=other, table=1)
    yield step("A swap", seats.swap, round=second, one=one.player_id, other=third.player_id)
    stand_in = {"stand_in": "Sub", "own_credit": False, "for_good": True}
    yield step("A substitute", seats.substitute, entrant=third, **stand_in)
    paper = {"kind": "cards", "rounds": drawn, "numbers": range(players + 1)}
    yield step("Printing every card", printing.mark_printed, tournament=cup, **paper)
    yield step("Closing a round", rounds.close_round, round=first)
    store_results([match for round in drawn for match in matches(round)])
    cup.rounds.update(started_at=timezone.now(), closed_at=timezone.now())
    chosen = [person.id for person in Standings(cup).title.tied]
    yield step("Finishing", decisions.finish, tournament=cup, chosen=chosen)

    online = event(club, players, round_count=ROUNDS, online=True, round_minutes=30)
    draws.draw(by=by, tournament=online)
    first, second, *_ = Schedule(online).rounds
    rounds.start_round(by=by, round=first)
    rounds.close_round(by=by, round=first)
    yield step("Starting it online", rounds.start_round, round=second)
    yield step("More time online", rounds.add_time, round=second, minutes=5)
    yield step("Closing it online", rounds.close_round, round=second)


def main(sizes):
    with scratch_database():
        from tracker.services import writes

        for players in sizes:
            collect_as_the_server_does()
            print(f"{players:,} players × {ROUNDS} rounds: the longest transaction")
            for name, change in changes(players):
                with patch.object(writes, "_sqlite_writer", TimedLock()) as lock:
                    started = time.perf_counter()
                    change()
                cpu, clock = (1000 * seconds for seconds in max(lock.holds))
                print(
                    f"  {name:<20} {cpu:5.0f} ms of CPU, {clock:5.0f} ms by the clock;"
                    f" the whole change {time.perf_counter() - started:.1f} s"
                )


if __name__ == "__main__":
    main([int(size) for size in sys.argv[1:]] or [400, 2000])
