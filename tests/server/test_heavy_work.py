"""Downloads, audits, sheets and a hall's facts in worker processes, beside a real server."""

import asyncio
import json
import os
import re
import secrets
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import partial

import psutil
import pytest
from django.urls import reverse
from django.utils import timezone

from tests.support import make
from tests.support.api import Site
from tests.support.disturbances import Disturbances, long_audit, sleeping_reader
from tests.support.hall import public_url
from tests.support.servers import ThreadServer, Visitor, wait_until
from tests.support.sites import running_site
from tests.support.tournaments import event, play_round, start_next
from tests.support.transfer import CUP, start, tables_of
from tracker import live
from tracker.live.hub import hub
from tracker.live.signals import followed_by
from tracker.models import Game, Link, Match
from tracker.models.imports import Import
from tracker.server import fact_reader
from tracker.server.application import THREADS
from tracker.services.tournaments import draws
from tracker.support import django_workers, running
from tracker.support.django_workers import audits, downloads, facts, sheets
from tracker.views.tournament_pages.feeds import read_feeds


@pytest.fixture
def server(transactional_db):
    started = ThreadServer().start()
    yield started
    started.stop()


@pytest.fixture
def browser(server, organiser_client):
    session = {"sessionid": organiser_client.cookies["sessionid"].value}
    with Visitor(server.url, cookies=session) as opened:
        opened.get("/")
        opened.headers["X-CSRFToken"] = opened.cookies["csrftoken"]
        yield opened


@pytest.fixture
def cup(server, club, organiser):
    made = event(club, 4, round_count=2)
    draws.draw(by=organiser, tournament=made)
    play_round(organiser, made)
    return made


def process_of(worker):
    return psutil.Process(worker(os.getpid))


@contextmanager
def stalled(*workers):
    """As if each had very long work to do."""
    processes = list(map(process_of, workers))
    for process in processes:
        process.suspend()
    try:
        yield
    finally:
        for process in processes:
            process.resume()


def assert_takes_a_write(server):
    with Visitor(server.url) as phone:
        before = Match.objects.count()
        assert phone.submit("/", name_1="Mei", name_2="Tom").status_code == 200
        assert Match.objects.count() == before + 1
        assert phone.get("/health").status_code == 200


def test_writes_pages_and_short_audits_do_not_wait_for_the_workers(server, browser, club, cup):
    records, key = long_audit(30), {"Authorization": f"Bearer {Site(club).secret}"}
    heavy = [
        partial(browser.get, public_url("tournament-export", cup, "xlsx")),
        partial(browser.get, public_url("tournament", cup), params={"format": "csv"}),
        partial(browser.post, reverse("download-club-backup", args=[club.pk])),
        partial(browser.post, "/audit/", files={"file": ("games.txt", records)}),
        partial(browser.post, "/api/v1/audit", json={"text": records.decode()}, headers=key),
    ] * 4
    with ThreadPoolExecutor(len(heavy)) as people:
        with stalled(downloads, audits):
            asked = [people.submit(ask) for ask in heavy]
            assert browser.post("/audit/", data={"text": long_audit(2).decode()}).is_success
            assert_takes_a_write(server)
            assert not any(one.done() for one in asked)
        workbook, table, backup, page, report = [one.result() for one in asked][-5:]
    assert workbook.content.startswith(b"PK")
    assert len(table.text.splitlines()) == 5
    assert len(tables_of(backup.content)["tracker.entrant"]) == 4
    assert len(set(re.findall(r"/audit/(\d+)/", page.text))) == 30
    assert len(report.json()["games"]) == 30


def test_a_worker_answers_as_the_server_would(server, browser, club, cup, settings, monkeypatch):
    """With the visitor's rights and language, the latest results, and what the server was told."""
    links = reverse("private-links", args=[cup.pk]) + "?format=csv"
    with Visitor(server.url, headers={"Accept-Language": "zh-TW"}) as stranger:
        assert stranger.get(links).url.path == reverse("login")
        export = public_url("tournament-export", cup, "csv")
        before = stranger.get(export).text
        assert "分" in stranger.get(public_url("tournament", cup) + "?format=csv").text
        play_round(make.organiser_of(club), cup)
        assert len(stranger.get(export).text) > len(before)
        assert stranger.get(export, headers={"Host": "laptop.test"}).status_code == 400
        settings.ALLOWED_HOSTS = ["*"]
        assert stranger.get(export, headers={"Host": "laptop.test"}).status_code == 200
    monkeypatch.setattr(running, "controls", running.Controls("secret", 8000, print, print))
    browser.cookies["computer"] = "secret"
    page = browser.post("/audit/", files={"file": ("games.txt", long_audit(30))})
    assert f'href="{reverse("computer")}"' in page.text


def test_a_long_roster_is_read_in_a_worker_in_the_senders_language(server, browser, cup):
    def send(names):
        rows = "".join(f"Player {name},{'some note ' * 17}\n" for name in names)
        file = {"file": ("names.csv", f"Name,Notes\n{rows}".encode())}
        return browser.post(reverse("add-names", args=[cup.pk]), files=file).text

    browser.headers["Accept-Language"] = "zh-TW"
    with ThreadPoolExecutor(2) as people:
        with stalled(sheets):
            long, too_long = (people.submit(send, range(count)) for count in (400, 10_001))
            assert "Player 7" in send(range(10))
            assert_takes_a_write(server)
            assert not long.done()
        assert "Player 399" in long.result()
        assert "名單最多10,000個名字" in too_long.result()


def test_a_worker_that_was_killed_or_has_grown_large_is_replaced(server, monkeypatch):
    first = process_of(downloads)
    first.kill()
    monkeypatch.setattr(django_workers, "MOST_KEPT_BYTES", 0)
    second = process_of(downloads)
    assert second.pid != first.pid
    wait_until(lambda: not second.is_running())


def test_a_full_halls_facts_come_from_a_worker_that_may_be_lost(server, cup, monkeypatch):
    def next_facts():
        return json.loads(next(line for line in lines if line.startswith("data: {"))[6:])

    with Visitor(server.url, headers={"Accept-Language": "zh-TW"}) as phone:
        stream = re.search(r'stream="([^"]*)"', phone.get(public_url("projector", cup)).text)[1]
        feed = followed_by(stream)[2]
        monkeypatch.setattr(fact_reader, "FULL_HALL", 1)
        with phone.stream("GET", stream) as events:
            lines = events.iter_lines()
            assert next_facts() == json.loads(json.dumps(read_feeds([feed])[feed]))

            with stalled(facts):
                start_next(make.organiser_of(cup.club), cup)
                assert_takes_a_write(server)
            assert "已打完0桌" in next_facts()["progress"]

            process_of(facts).kill()
            cup.links.filter(role=Link.Role.WATCH).update(revoked_at=timezone.now())
            live.notify(cup.pk)
            while next_facts().get("outline") != "withdrawn":
                pass
    wait_until(lambda: hub.open_pages == 0)


def test_sleeping_readers_of_a_backup_hold_no_thread(server, browser, club):
    noise = [secrets.token_hex(2**20)]  # more than the sockets' buffers take
    Import.objects.create(club=club, status=Import.Status.UNDONE, memories=noise)
    path = reverse("download-club-backup", args=[club.pk])
    with ExitStack() as sockets:
        for _ in range(sum(THREADS)):
            reader = sleeping_reader(server.port, path, browser.cookies["sessionid"])
            sockets.enter_context(reader).settimeout(60)
            assert reader.recv(12) == b"HTTP/1.1 200"
        assert_takes_a_write(server)
        assert tables_of(browser.post(path).content)["tracker.import"][0]["memories"] == noise


def test_a_sheet_is_read_in_a_worker_and_written_by_the_server(server, browser, club):
    def bring_in(sheet):
        with stalled(sheets):
            browser.post(reverse("import", args=[club.pk]), files={"file": ("cup.csv", sheet)})
            assert_takes_a_write(server)
            assert club.imports.first().status == Import.Status.READING
        start(wait_until(club.imports.filter(status=Import.Status.PREVIEW).first))
        wait_until(lambda: club.imports.first().status == Import.Status.DONE)

    bring_in(CUP)
    bring_in(CUP.replace("Mei,92", "Mei,90").replace("Tom,58", "Tom,60"))
    assert Game.objects.counted().count() == 4
    assert club.imports.first().corrections.get().after["seats"][1][2] == 60


def test_the_load_benchmarks_disturbances_all_succeed():
    async def disturb():
        async with disturbances.going_on(leaves_after=0):
            pass

    with running_site() as site:
        hall = site.backstage("open_hall", players=8)
        disturbances = Disturbances(site, hall, sheet_games=1000, audit_games=30)
        asyncio.run(disturb())
        assert (disturbances.errors, site.logged(" ERROR ")) == ([], 0)
    assert sorted(disturbances.done.values()) == [1, 1, 3, 4, 4]
