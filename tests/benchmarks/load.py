"""The end of a round in a full hall: every table sends its result while every page is open.

A result's time runs from sending the form until the pad that answers it has arrived. The pages
are each table's pad, three players' pages a table, spectators, the desk and the projector.
"""

import argparse
import asyncio
import os
import random
import re
import resource
import time
from bisect import bisect_left
from contextlib import nullcontext
from itertools import accumulate, chain
from statistics import median

import psutil

from tests.benchmarks.revisions import output_of, unpacked
from tests.support.disturbances import Disturbances
from tests.support.open_pages import OpenPage
from tests.support.phones import NO_ANSWER, Phone, new_key, until
from tests.support.sites import running_site
from tracker.live.hub import SLOW_SECONDS

SITES = {
    "sqlite": ("SQLite, one process", {}),
    "postgresql": ("PostgreSQL, two processes", {"postgresql": True, "workers": 2}),
}
SHORTER_AND_SHORTER = (40, 20, 13, 10, 8, 6.5, 5, 4, 2.5)  # seconds, for --find-limit
SLOWEST_REQUEST = 0.3  # the targets in seconds, at the 95th percentile
SLOWEST_PROJECTOR = 1.0
SAMPLED = 25  # pages of each kind whose delays are worked out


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
        self.waits, self.errors, self.acknowledged, self.saved_at = [], [], [], []

    async def send(self, pad, table, slip, delay):
        def acknowledge():
            self.acknowledged.append((table["match"], slip))
            self.saved_at.append(time.perf_counter())

        await asyncio.sleep(delay)
        began = time.perf_counter()
        try:
            reply = await pad.submit(acknowledge, key=new_key(), **slip)
            if reply.status != 200:
                self.errors.append(f"status {reply.status}")
        except NO_ANSWER as error:
            self.errors.append(repr(error))
        self.waits.append(time.perf_counter() - began)

    def delays(self, page, latest):
        """From the answer to the nth result until the page showed n results, if it ever did.

        Each result raises the version by one, up to ``latest``. Any other change counts as having
        come first, which errs on the slow side.
        """
        before = latest - len(self.saved_at)
        reached = list(accumulate((version for _, version in page.versions), max))
        for count, saved_at in enumerate(self.saved_at, 1):
            if (index := bisect_left(reached, before + count)) < len(reached):
                yield max(page.versions[index][0] - saved_at, 0)


def cpu_seconds(site):
    server = psutil.Process(site.servers[0].process.pid)
    return sum(sum(each.cpu_times()[:2]) for each in (server, *server.children()))


def slow(waits):
    """The 95th percentile."""
    return sorted(waits)[-(-len(waits) * 95 // 100) - 1]


def report(name, waits, target=None):
    figures = "none".rjust(5)
    if waits:
        figures = f"{len(waits):5}, median {median(waits) * 1000:4.0f} ms"
        figures += f", 95th percentile {slow(waits) * 1000:4.0f} ms"
    print(f"  {name:22}{figures}" + (f" (target: under {target * 1000:.0f})" if target else ""))


async def rush_once(site, hall, pages, game, seconds):
    """Returns the server's CPU time, and whether every target was met."""
    rush = Rush()
    chance, everyone = random.Random(game), [*chain(*pages.values())]
    for page in everyone:
        page.waits, page.errors, page.streamed = [], [], 0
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

    latest = await asyncio.to_thread(site.backstage, "version_of", tournament_id=hall["id"])
    print(f" {len(hall['tables'])} results within {seconds:g} s, {len(everyone)} pages open:")
    is_quick = report_times(rush, pages, latest)
    watchers = (page for kind in pages if kind != "pads" for page in pages[kind])
    errors = [*rush.errors, *chain(*(page.errors for page in everyone))]
    wrong = site.backstage("check_results", acknowledged=rush.acknowledged) | {
        "errors": len(errors),
        "pages left out of date": sum(page.versions[-1][1] != latest for page in watchers),
    }
    print(f"  {', '.join(f'{n} {what}' for what, n in wrong.items())} (target: 0)")
    streamed = (
        f"{kind} {median(p.streamed for p in pages[kind]) / 1000:.1f}"
        for kind in pages
        if pages[kind]
    )
    print(f"  kB streamed to a page: {', '.join(streamed)}")
    print(f"  CPU: {used:.1f} s in the server, {own:.1f} s in the phones", *set(errors))
    return used, is_quick and not any(wrong.values())


def report_times(rush, pages, latest):
    """Returns whether they are within their targets."""
    report("results", rush.waits, SLOWEST_REQUEST)
    requests, delays = list(rush.waits), {}
    for kind, open_pages in pages.items():
        waits = [wait for page in open_pages for wait in page.waits]
        report(f"redraws of {kind}", waits)
        requests += waits
        delays[kind] = [
            delay for page in open_pages[:SAMPLED] for delay in rush.delays(page, latest)
        ]
    report("all requests", requests, SLOWEST_REQUEST)
    for kind in ("players", "spectators", "desk"):
        report(f"shown to {kind}", delays[kind])
    report("shown to projector", delays["projector"], SLOWEST_PROJECTOR)
    is_shown = delays["projector"] and slow(delays["projector"]) < SLOWEST_PROJECTOR
    return bool(is_shown) and slow(requests) < SLOWEST_REQUEST


async def measure(site, hall, options):
    """Returns the server's CPU time in each rush."""
    disturbances = options.disturb and Disturbances(site, hall)
    pages = pages_of(hall, site.servers[0].port, options.pages)
    everyone, used, held = [*chain(*pages.values())], [], None
    for page in everyone:
        await page.open()
    await until(lambda: all(page.is_at_rest for page in everyone))
    for game, seconds in enumerate(options.seconds):
        async with disturbances.going_on(seconds / 2) if disturbances else nullcontext():
            cpu, is_met = await rush_once(site, hall, pages, game, seconds)
        used.append(cpu)
        if disturbances:
            print(f"  {disturbances}", *set(disturbances.errors))
        if options.find_limit:
            pace = f"{len(hall['tables']) / seconds:.0f} results a second"
            if not is_met:
                print(f" It gives out at {pace}" + (f", and held at {held}" if held else ""))
                break
            held = pace
    else:
        if held:
            print(f" It still held at {held}")
    for page in everyone:
        await page.close()
    return used


def run(database, options):
    title, kind = SITES[database]
    with running_site(**kind) as site:
        size = {"players": options.players, "rounds_played": options.played}
        hall = site.backstage("open_hall", games=len(options.seconds), **size)
        print(f"{title}, {options.players} players (load average {os.getloadavg()[0]:.1f})")
        used = asyncio.run(measure(site, hall, options))
        print(f" Errors in the server's log: {site.logged(' ERROR ')} (target: 0)")
    return used


def compare(database, options):
    """The two take turns, so that a busy spell of the machine falls on both."""
    same = ["--on", database, "--players", options.players, "--pages", options.pages]
    same += ["--played", options.played, "--seconds", *options.seconds]
    ours, theirs = [], []
    with unpacked(options.against) as folder:
        for _ in range(options.runs):
            printed = output_of(folder, "load", *same)
            print(f"At {options.against}: {printed}Now: ", end="")
            theirs.append(sum(map(float, re.findall(r"CPU: ([\d.]+) s in the server", printed))))
            ours.append(sum(run(database, options)))
    now, then = median(ours), median(theirs)
    share = f"{now / then:.0%} of the {then:.1f} s at {options.against}"
    print(f"The server's CPU: {now:.1f} s, {share} (target for ebb697a: at most 55%)")


def allow_many_sockets():
    """Each page holds two."""
    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(hard, 10_240), hard))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--on", nargs="+", choices=SITES, default=list(SITES))
    parser.add_argument("--players", type=int, default=400)
    parser.add_argument("--pages", type=int, default=500)
    parser.add_argument("--played", type=int, default=3, help="rounds before this one")
    parser.add_argument("--seconds", type=float, nargs="+", default=[5], help="one rush for each")
    parser.add_argument("--runs", type=int, default=1)
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--against", metavar="REVISION", help="compare CPU time with a git revision")
    mode.add_argument("--find-limit", action="store_true", help="hurry until a target is missed")
    mode.add_argument("--disturb", action="store_true", help="add downloads, audits and an import")
    options = parser.parse_args()
    if options.find_limit:
        options.seconds = SHORTER_AND_SHORTER
    allow_many_sockets()
    for database in options.on:
        if options.against:
            compare(database, options)
        else:
            for _ in range(options.runs):
                run(database, options)


if __name__ == "__main__":
    main()
