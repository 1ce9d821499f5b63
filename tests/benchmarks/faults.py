"""Kill servers, restart PostgreSQL and fill the disk amid results, draws and moves.

Afterwards the database is compared with every write that was acknowledged. Most of the time
goes on starting the server again.
"""

import argparse
from functools import partial

from tests.support.faults import Evening, fill_the_disk, kill_a_server, restart_postgresql
from tests.support.sites import running_site


def suffer(title, fault, times, **kind):
    with running_site(**kind) as site:
        evening = Evening(site)
        wrong = evening.run(fault, times)
        cut_off = ", ".join(f"{n} {what}" for what, n in sorted(evening.cut_off.items()))
        print(f"{title}, {times} times")
        print(
            f"  acknowledged: {len(evening.results)} results, {evening.draws} draws,"
            f" {len(evening.moves)} moves; cut off: {cut_off or 'none'};"
            f" told to try again: {evening.told}"
        )
        print(f"  saving again at most {evening.slowest_recovery:.1f} s after the fault ended")
        wrong["deadlocks"] = site.logged("deadlock detected")
        print(f"  {', '.join(f'{n} {what}' for what, n in wrong.items())} (target: 0)", flush=True)
        for answer in evening.unclear[:3]:
            print(f"  {answer}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=100)
    kills, two = parser.parse_args().kills, {"postgresql": True, "servers": 2}
    suffer("SQLite's disk is full for 5 s", partial(fill_the_disk, seconds=5), 2)
    suffer("PostgreSQL is down for 10 s", partial(restart_postgresql, seconds=10), 2, **two)
    suffer("SIGKILL for one of two servers on PostgreSQL", kill_a_server, kills // 5, **two)
    suffer("SIGKILL for the server on SQLite", kill_a_server, kills)


if __name__ == "__main__":
    main()
