"""The end of a round in a full hall: every table sends its result while every page is open.

A result's time runs from sending the form until the page that it leads to has arrived. The pages
are each table's pad, three players' pages a table, spectators, the desk and the projector.
"""

import argparse
import asyncio
import os
import random
import time
from collections import defaultdict
from functools import partial
from itertools import chain
from statistics import median

import psutil

from tests.support.phones import NO_ANSWER, OpenPage, Phone, new_key, until
from tests.support.sites import running_site
from tracker.live.hub import SLOW_SECONDS

SITES = {
    "sqlite": ("SQLite, one process", {}),
    "postgresql": ("PostgreSQL, two processes", {"postgresql": True, "workers": 2}),
}


def pages_of(hall, port, count):
    tables = hall["tables"]
    paths = {
        "pads": [table["pad"] for table in tables],
        "players": [path for table in tables for path in table["players"][:3]],
        "projector": [hall["projector"]],
    }
    paths["spectators"] = [hall["standings"]] * (count - 1 - sum(map(len, paths.values())))
    pages = {kind: [OpenPage(Phone(port), path) for path in paths[kind]] for kind in paths}
    return pages | {"desk": [OpenPage(Phone(port, sessionid=hall["session"]), hall["desk"])]}


class Rush:
    def __init__(self):
        self.waits, self.errors, self.acknowledged, self.last_sent = [], [], [], 0

    async def send(self, pad, table, slip, delay):
        await asyncio.sleep(delay)
        began = self.last_sent = time.perf_counter()
        try:
            acknowledge = partial(self.acknowledged.append, (table["match"], slip))
            reply = await pad.submit(acknowledge, key=new_key(), **slip)
            if reply.status != 200:
                self.errors.append(f"status {reply.status}")
        except NO_ANSWER as error:
            self.errors.append(repr(error))
        self.waits.append(time.perf_counter() - began)


def cpu_seconds(site):
    server = psutil.Process(site.servers[0].process.pid)
    return sum(sum(each.cpu_times()[:2]) for each in (server, *server.children()))


def figures(waits):
    ordered = sorted(wait * 1000 for wait in waits)
    slow = ordered[-(-len(ordered) * 95 // 100) - 1]
    return f"{len(ordered):5}, median {median(ordered):4.0f} ms, 95th percentile {slow:4.0f} ms"


async def rush_once(site, hall, pages, game, seconds):
    rush, chance, everyone = Rush(), random.Random(game), [*chain(*pages.values())]
    for page in everyone:
        page.waits.clear()
    used, own = cpu_seconds(site), time.process_time()
    await asyncio.gather(
        *(
            rush.send(pad, table, table["slips"][game], chance.uniform(0, seconds))
            for pad, table in zip(pages["pads"], hall["tables"], strict=True)
        )
    )
    await asyncio.sleep(max(SLOW_SECONDS) + 1)  # until the last page has been woken
    await until(lambda: all(page.is_at_rest for page in everyone))
    used, own = cpu_seconds(site) - used, time.process_time() - own

    waits = defaultdict(list, results=rush.waits)
    for kind, open_pages in pages.items():
        for page in open_pages:
            waits[f"redraws of {kind}"] += page.waits
            waits["all requests"] += page.waits
            rush.errors += page.errors
            page.errors.clear()
    waits["all requests"] = waits.pop("all requests") + rush.waits
    print(f" {len(hall['tables'])} results within {seconds:g} s, {len(everyone)} pages open:")
    for name, taken in waits.items():
        target = " (target: under 300)" * (name in ("results", "all requests"))
        print(f"  {name:22}{figures(taken) if taken else 'none'.rjust(5)}{target}")
    watchers = (page for kind in pages if kind != "pads" for page in pages[kind])
    wrong = site.backstage("check_results", acknowledged=rush.acknowledged) | {
        "errors": len(rush.errors),
        "pages left out of date": sum(page.shown_at < rush.last_sent for page in watchers),
    }
    print(f"  {', '.join(f'{n} {what}' for what, n in wrong.items())} (target: 0)")
    print(f"  CPU: {used:.1f} s in the server, {own:.1f} s in the phones", *set(rush.errors))


async def measure(site, hall, page_count, windows):
    pages = pages_of(hall, site.servers[0].port, page_count)
    everyone = [*chain(*pages.values())]
    for page in everyone:
        await page.open()
    await until(lambda: all(page.is_at_rest for page in everyone))
    for game, seconds in enumerate(windows):
        await rush_once(site, hall, pages, game, seconds)
    for page in everyone:
        await page.close()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--on", nargs="+", choices=SITES, default=list(SITES))
    parser.add_argument("--players", type=int, default=400)
    parser.add_argument("--pages", type=int, default=500)
    parser.add_argument("--played", type=int, default=3, help="rounds before this one")
    parser.add_argument("--seconds", type=float, nargs="+", default=[5], help="one rush for each")
    options = parser.parse_args()
    for title, kind in map(SITES.get, options.on):
        with running_site(**kind) as site:
            size = {"players": options.players, "rounds_played": options.played}
            hall = site.backstage("open_hall", games=len(options.seconds), **size)
            print(f"{title}, {options.players} players (load average {os.getloadavg()[0]:.1f})")
            asyncio.run(measure(site, hall, options.pages, options.seconds))
            print(f" Errors in the server's log: {site.logged(' ERROR ')} (target: 0)")


if __name__ == "__main__":
    main()
