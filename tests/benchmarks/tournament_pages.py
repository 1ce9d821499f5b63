"""What a redraw of each of the hall's pages costs, in the last of ten rounds."""

from statistics import median

from tests.benchmarks.club import cost
from tests.support.scratch import scratch_database

ROUNDS = 10
SAMPLES = 5


def measure(players):
    from django.db import connection
    from django.test import Client
    from django.test.utils import CaptureQueriesContext

    from tests.support import make
    from tests.support.hall import player_url, public_url
    from tests.support.tournaments import event, matches, play_round, play_table, start_next
    from tracker.selectors import snapshots
    from tracker.services.writes import writing

    club = make.club()
    by, cup = make.organiser_of(club), event(club, players, round_count=ROUNDS)
    with writing():
        for _ in range(ROUNDS - 1):
            play_round(by, cup)
    waiting = iter(matches(start_next(by, cup)))
    client = Client(headers={"host": "localhost", "HX-Trigger": "live", "Accept-Encoding": "gzip"})
    snapshots.CROWD = players  # no lag, so that every result is paid for
    pages = {
        "standings": public_url("tournament", cup),
        "a player's page": player_url(cup, "P1"),
        "projector": public_url("projector", cup),
    }
    for name, url in pages.items():
        assert client.get(url).status_code == 200
        first, later = [], []
        for _ in range(SAMPLES):
            play_table(by, next(waiting))
            first.append(cost(lambda url=url: client.get(url)))
            later.append(cost(lambda url=url: client.get(url)))
        play_table(by, next(waiting))
        connection.queries_log.clear()
        with CaptureQueriesContext(connection) as queries:
            client.get(url)
        print(
            f"{players} players, {name}: {median(first):.0f} ms and {len(queries)} queries for the"
            f" first redraw after a result, {median(later):.1f} ms for each other"
        )


def main():
    with scratch_database():
        for players in (200, 400):
            measure(players)
    print("Target: 100 ms with 200 players, and no more queries with more players.")


if __name__ == "__main__":
    main()
