"""How long an import takes, how long it keeps other writers waiting, and backups of the result.

Give a number of games to measure that size alone, such as 100000.
"""

import os
import random
import resource
import sys
import time
from contextlib import contextmanager
from datetime import date, timedelta
from tempfile import TemporaryDirectory, TemporaryFile
from unittest.mock import patch

import django

from tracker.sheets.writing import to_csv, to_xlsx

HEADER = ["Date", "Round", "Table", "Player", "Score"]


def rows(games):
    """Club nights of 50 games, among 500 players. Every game is a new table of four."""
    chance, names = random.Random(1), [f"Player {number}" for number in range(500)]
    for game in range(games):
        if game % 10 == 0:
            here = chance.sample(names, 40)
        day, swing = date(2015, 1, 2) + timedelta(game // 50), chance.randint(0, 30)
        for seat, score in enumerate((70 + swing, 70 - swing, 60, 80)):
            yield [day, game // 10 % 5 + 1, game % 10 + 1, here[game % 10 * 4 + seat], score]


@contextmanager
def timed(title, target="none"):
    cpu, clock = time.process_time(), time.perf_counter()
    yield
    cpu, clock = time.process_time() - cpu, time.perf_counter() - clock
    print(f"{title}: {cpu:.1f} s of CPU, {clock:.1f} s by the clock (target: {target})")


def measure_import(games, kind, data):
    from tests.support import make
    from tests.support.transfer import bring_in
    from tracker.services.imports import work

    club, holds, writing = make.club(), [], work.writing

    @contextmanager
    def watched():
        start = time.perf_counter()
        with writing():
            yield
        holds.append(time.perf_counter() - start)

    title = f"{games:,} games from {kind}, preview and import"
    with patch.object(work, "writing", watched), timed(title, "10,000 in 15 s"):
        assert bring_in(club, data).written == games
    print(f"  {len(holds)} transactions; the longest took {1000 * max(holds):.0f} ms by the clock")


def measure_backup(games):
    from tracker.services.backups import everything
    from tracker.services.backups.files import BackupFile

    with TemporaryFile() as file:
        with timed(f"  backup of {games:,} games"):
            everything.back_up(file)
        print(f"  the file has {file.tell() / 2**20:.1f} MB")
        with timed("  restore"):
            everything.restore(BackupFile(file))


def main():
    with TemporaryDirectory() as folder:
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(CHINESE_TEN_DATA=folder, DJANGO_SETTINGS_MODULE="tracker.settings")
        django.setup()
        from tracker.management.database import open_database
        from tracker.models import Game

        open_database()
        sizes = list(map(int, sys.argv[1:]))
        for games in sizes or (1000, 10_000):
            measure_import(games, "CSV", to_csv(HEADER, list(rows(games))))
            measure_backup(Game.objects.count())
        for games in () if sizes else (1000, 10_000):
            measure_import(games, "XLSX", to_xlsx({"Results": (HEADER, list(rows(games)))}))
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")


if __name__ == "__main__":
    main()
