"""How fast sheets are read and written, and how often two or three names show the encoding."""

import random
import resource
import time

from tests.sheets.names import NAMES_BY_ENCODING
from tracker.sheets.decoding import decode
from tracker.sheets.export import export_rows
from tracker.sheets.reading import read_results
from tracker.sheets.results import Results, SheetGame, SheetSeat
from tracker.sheets.writing import to_csv, to_xlsx


def event(games):
    chance = random.Random(1)
    names = [f"Player {number}" for number in range(500)]
    tables = []
    for number in range(games):
        if number % 125 == 0:
            chance.shuffle(names)
        swing = chance.randint(0, 30)
        players = names[number % 125 * 4 :][:4]
        seats = tuple(map(SheetSeat, players, (70 + swing, 70 - swing, 60, 80)))
        tables.append(SheetGame(seats, str(number // 125 + 1), str(number % 125 + 1)))
    return Results(tables)


def measure(kind, save, games, target):
    results = event(games)
    start = time.process_time()
    data = save(*export_rows(results))
    written = time.process_time()
    reading = read_results(data)
    reading.results.standings()
    read = time.process_time()
    assert len(reading.results.games) == games
    print(
        f"{games:>7,} games as {kind} ({len(data) / 1e6:.1f} MB): written in"
        f" {written - start:.1f} s, read and ranked in {read - written:.1f} s ({target})"
    )


def encodings(count, times=2000):
    chance = random.Random(1)
    right = 0
    for names, encoding in NAMES_BY_ENCODING * times:
        text = "\n".join(chance.sample(names, count))
        right += decode(text.encode(encoding)).text == text
    print(f"{count} names read right: {right / times / len(NAMES_BY_ENCODING):.2%} (no target)")


def workbook(header, rows):
    return to_xlsx({"Results": (header, rows)})


if __name__ == "__main__":
    for count in (1, 2, 3):
        encodings(count)
    measure("CSV", to_csv, 10_000, "target: a whole import in 15 s")
    measure("XLSX", workbook, 10_000, "target: a whole import in 15 s")
    measure("CSV", to_csv, 100_000, "target: it fits")
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")
