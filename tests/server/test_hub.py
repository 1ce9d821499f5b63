"""When open pages are woken."""

import asyncio
import time
from functools import partial

import pytest

from tracker.live import hub, moment
from tracker.live.signals import and_one_change, as_drawn


def wakes(changes, slow_topics=()):
    """For each of these topics, heard in a burst, whether it woke the page at once."""

    async def hear():
        listener, woke = hub.Listener(slow_topics), []
        for topic in changes:
            listener.hear(topic)
            woke.append(listener.woken.is_set())
            listener.woken.clear()
        if not woke[-1]:
            await asyncio.wait_for(listener.woken.wait(), 60)  # late, but never lost
        return woke

    return asyncio.run(hear())


def test_a_rush_of_changes_wakes_a_page_for_the_first_few_and_once_for_the_rest():
    assert wakes(["cup"] * 50) == [True] * (hub.RUSH - 1) + [False] * (51 - hub.RUSH)


def test_a_slow_topic_does_not_hold_up_a_page_s_own_table(monkeypatch):
    monkeypatch.setattr(hub, "SLOW_SECONDS", (0.01, 0.02))
    assert wakes(["cup"] * 20 + ["table", "cup"], ["cup"]) == [False] * 20 + [True, False]


def test_a_slow_topic_wakes_its_pages_even_if_a_rush_never_ends(monkeypatch):
    monkeypatch.setattr(hub, "SLOW_SECONDS", (0.01, 0.02))

    async def rush():
        listener = hub.Listener(["cup"])
        for _ in range(100):
            listener.hear("cup")
            await asyncio.sleep(0.001)
        return listener.woken.is_set()

    assert asyncio.run(rush())


def test_a_page_counts_each_change_and_a_gap_as_more_than_one():
    async def hear():
        listener, counts = hub.Listener([]), []
        for event in (
            partial(listener.hear, "table"),
            partial(listener.hear, "rounds"),
            listener.wake,
        ):
            event()
            counts.append(listener.changes)
        return counts

    assert asyncio.run(hear()) == [1, 2, 4]


def later():
    time.sleep(0.002)
    now = as_drawn(moment())[0]
    time.sleep(0.002)
    return now


def test_a_topic_is_quiet_only_as_far_back_as_every_change_is_known(monkeypatch):
    monkeypatch.setattr(hub, "REMEMBERED", 2)
    ours, unheard = hub.Hub(), later()
    assert not ours.is_quiet({"table"}, unheard)
    ours.begin()
    drawn = later()
    assert ours.is_quiet({"table"}, drawn)
    assert not ours.is_quiet({"table"}, unheard)

    ours._deliver("table", time.time())
    assert not ours.is_quiet({"table"}, drawn)
    assert ours.is_quiet({"another table"}, drawn)
    drawn_again = later()
    ours._deliver("cup", time.time())
    ours._deliver("cup", time.time())  # the table's change is forgotten
    assert not ours.is_quiet({"table"}, drawn)
    assert ours.is_quiet({"table"}, drawn_again)


def test_a_page_that_shows_its_own_change_is_behind_only_after_another():
    ours = hub.Hub()
    ours.begin()
    later()
    drawn, quiet = as_drawn(and_one_change(moment())), []
    for topic in ("table", "another table", "rounds"):
        ours._deliver(topic, later())
        quiet.append(ours.is_quiet({"table", "rounds"}, *drawn))
    assert quiet == [True, True, False]


def test_a_page_drawn_after_a_change_is_not_behind_however_late_the_change_is_delivered():
    async def save_and_draw():
        ours = hub.Hub()
        ours.loop = asyncio.get_running_loop()
        ours.begin()
        before = later()
        ours.publish("table")
        after = later()
        await asyncio.sleep(0)
        return [ours.is_quiet({"table"}, drawn) for drawn in (before, after)]

    assert asyncio.run(save_and_draw()) == [False, True]


@pytest.mark.parametrize("given", ["", "x_99999999999999999", f"{moment()}{'9' * 5000}"], ids=len)
def test_a_moment_that_is_not_this_machine_s_is_long_ago(given):
    assert as_drawn(given)[0] < 0


def test_closing_wakes_a_page_that_follows_no_topic():
    async def close():
        own = hub.Hub()
        own.loop = asyncio.get_running_loop()
        listener = hub.Listener([])
        with own.telling(listener, []):
            own.close()
            await asyncio.sleep(0)
            return listener.woken.is_set()

    assert asyncio.run(close())
