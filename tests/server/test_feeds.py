"""When facts are read, and what each open page is told of them."""

import asyncio
import json
import time
from contextlib import ExitStack

import pytest

from tracker.live import Feed, feeds
from tracker.live.facts import Edition
from tracker.live.hub import Listener, hub


class Scores:
    """Stands in for the database."""

    def __init__(self):
        self.now, self.readings, self.meanwhile = {"mei": 0, "tom": 0}, [], []
        self.has_room = asyncio.Event()
        self.feeds = feeds.Feeds(self.read, self.has_room.wait)

    async def read(self, wanted):
        self.readings.append(sorted(feed.who for feed in wanted))
        read = {feed: {"net": self.now[feed.who]} for feed in wanted}
        if self.meanwhile:
            self.meanwhile.pop()()
        return read

    def change(self, **nets):
        self.now |= nets
        hub._deliver("cup", time.time())

    def following(self, who, page):
        return self.feeds.following(Feed("player", "cup", 0, "link", "en", who), page)


@pytest.fixture
def scores():
    return Scores()


async def told(page, net):
    async with asyncio.timeout(60):
        while not page.edition or page.edition.facts != {"net": net}:
            await asyncio.sleep(0.001)


def test_a_burst_of_changes_is_read_once_for_every_page(scores):
    async def watch():
        mei, also_mei, tom = (Listener([]) for _ in range(3))
        with scores.following("mei", mei), scores.following("tom", tom):
            await told(tom, 0)
            with scores.following("mei", also_mei):
                assert also_mei.edition is mei.edition
                for net in range(50):
                    scores.change(mei=net)
                await told(also_mei, 49)
        assert not mei.must_fetch
        await asyncio.sleep(0.01)
        assert "cup" not in hub._listeners

    asyncio.run(watch())
    assert scores.readings == [["mei", "tom"]] * 2


def test_a_crowd_is_told_a_few_at_a_time_while_no_write_waits(scores):
    async def watch():
        crowd = [Listener([]) for _ in range(3 * feeds.TOLD_AT_ONCE)]
        with ExitStack() as following:
            for page in crowd:
                following.enter_context(scores.following("mei", page))
            while not scores.readings:
                await asyncio.sleep(0.001)
            assert sum(bool(page.edition) for page in crowd) == feeds.TOLD_AT_ONCE
            scores.change(mei=5)
            scores.has_room.set()
            for page in crowd:
                await told(page, 5)

    asyncio.run(watch())


def test_a_change_during_a_reading_is_read_too(scores):
    async def watch():
        scores.meanwhile.append(lambda: scores.change(mei=5))
        with scores.following("mei", page := Listener([])):
            await told(page, 5)

    asyncio.run(watch())
    assert len(scores.readings) == 2


def test_a_new_page_is_not_told_facts_that_are_known_to_be_stale(scores):
    async def watch():
        with scores.following("mei", first := Listener([])):
            await told(first, 0)
            scores.change(mei=5)
            with scores.following("mei", second := Listener([])):
                assert second.edition is None
                await told(second, 5)

    asyncio.run(watch())


def test_when_facts_cannot_be_read_pages_fetch_and_it_is_tried_again(scores, monkeypatch, caplog):
    monkeypatch.setattr(feeds, "RETRY_SECONDS", 0)

    def fail():
        raise OSError("The database is away")

    async def watch():
        scores.meanwhile += [fail] * 3
        with scores.following("mei", page := Listener([])):
            await told(page, 0)
        assert page.must_fetch

    asyncio.run(watch())
    assert len(caplog.records) == 1


def test_a_page_is_told_what_differs_from_the_last_that_it_was_told():
    first, missed, last = (
        Edition(facts)
        for facts in ({"rank": 1, "net": 5, "duty": "發牌"}, {"rank": 2}, {"rank": 1, "net": 9})
    )
    assert json.loads(first.news_since(None)) == first.facts
    assert json.loads(last.news_since(first)) == {"net": 9, "duty": None}
    assert json.loads(last.news_since(missed)) == last.facts
    assert last.news_since(Edition(last.facts)) == ""
