"""The ``serve`` command as a real process."""

import re
import signal
import socket

import httpx
import psutil
import pytest
from django.urls import reverse

from tests.support.servers import ROOT, ProcessServer, manage, wait_until


def start_pad(client):
    client.get("/")
    form = {"name_1": "Mei", "name_2": "Tom", "csrfmiddlewaretoken": client.cookies["csrftoken"]}
    return client.post("/", data=form, follow_redirects=True)


def is_at_work(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with ProcessServer(tmp_path_factory.mktemp("data"), CHINESE_TEN_ACCESS_LOG="1") as running:
        yield running


@pytest.fixture
def client(server):
    with httpx.Client(base_url=server.url, trust_env=False, timeout=60) as opened:
        yield opened


def test_pages_are_strict_and_static_files_whole(client):
    home = client.get("/")
    assert "default-src 'self'" in home.headers["Content-Security-Policy"]
    assert home.headers["Referrer-Policy"] == "strict-origin"
    stylesheet = (ROOT / "tracker/static/tracker/style.css").read_bytes()
    assert client.get("/static/tracker/style.css").content == stylesheet


def test_other_commands_print_the_port_that_is_served(server):
    invited = manage("invite", CHINESE_TEN_DATA=str(server.data))
    assert f":{server.port}/k/" in invited.stdout


def test_debug_is_off_and_the_key_is_private(client, server):
    assert "There is nothing here." in client.get("/nowhere/").text
    assert (server.data / "secret-key").stat().st_mode & 0o077 == 0


def test_a_write_needs_the_csrf_token(client):
    assert client.post("/", data={"name_1": "Mei", "name_2": "Tom"}).status_code == 403


def test_the_log_holds_no_secret_link(client, server):
    pad = start_pad(client).url
    client.post(pad)
    client.get(f"{pad}nowhere/")
    client.get("/health")
    assert "/k/***/m/" in server.log.read_text()
    assert pad.path.split("/")[2] not in server.log.read_text()


def test_a_page_is_told_to_redraw_only_if_it_missed_a_change(client):
    pad = start_pad(client)
    stream, drawn = re.search(r'stream="([^"]+)" drawn="([^"]+)"', pad.text).groups()

    def first_event(url):
        with client.stream("GET", url) as events:
            return next(line for line in events.iter_lines() if line.startswith("data:"))

    assert first_event(f"{stream}?{drawn}") == "data: beat"
    assert first_event(stream) == "data: hello"
    game = {"number": 1, "seating": "0 1", "score_0": 110, "score_1": 100}
    client.post(pad.url, data=game | {"csrfmiddlewaretoken": client.cookies["csrftoken"]})
    assert first_event(f"{stream}?{drawn}") == "data: hello"


def test_an_unsigned_stream_is_refused(client):
    assert client.get("/events/made-up").status_code == 404


def test_a_huge_request_is_refused_before_it_is_sent(server):
    with socket.create_connection(("127.0.0.1", server.port)) as connection:
        connection.sendall(
            b"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 999999999\r\n\r\n"
        )
        assert connection.recv(100).startswith(b"HTTP/1.1 413")


def test_a_port_in_use_gets_a_clear_message(server):
    done = manage("serve", "--port", str(server.port))
    assert done.returncode == 2
    assert done.stderr.startswith(f"Port {server.port} is in use")


def test_ctrl_c_ends_open_streams(tmp_path):
    with ProcessServer(tmp_path) as server, httpx.Client(base_url=server.url, timeout=60) as client:
        stream = re.search(r'stream="([^"]+)"', start_pad(client).text)[1]
        with client.stream("GET", stream) as events:
            lines = events.iter_lines()
            assert "data: hello" in lines
            server.process.send_signal(signal.SIGINT)
            assert set(lines) <= {""}  # a stream that was cut off instead would raise
        assert server.process.wait(30) == 0
    assert "Traceback" not in server.log.read_text()


def test_a_service_that_is_stopped_leaves_nothing_behind(tmp_path):
    server = ProcessServer(tmp_path, CHINESE_TEN_REQUESTS_PER_SECOND="0")
    with server, httpx.Client(base_url=server.url, timeout=60) as client:
        client.get("/")
        csrf = {"csrfmiddlewaretoken": client.cookies["csrftoken"]}
        table = client.post(reverse("play-now"), data=csrf, follow_redirects=True).url
        wait_until(lambda: client.post(f"{table}hint/", data=csrf).json()["scene"]["hint"])
        helpers = psutil.Process(server.process.pid).children()
    assert helpers
    wait_until(lambda: not any(map(is_at_work, helpers)))
    assert "Warning" not in server.log.read_text()


def test_plain_commands_create_no_data(tmp_path):
    data = tmp_path / "unused"
    done = manage("simulate", "--players", "2", "--games", "1", CHINESE_TEN_DATA=str(data))
    assert done.returncode == 0
    assert not data.exists()


@pytest.mark.parametrize(
    ("name", "value"),
    [("CHINESE_TEN_DEBUG", "maybe"), ("CHINESE_TEN_URL", "example.org"), ("DATABASE_URL", "x")],
)
def test_a_wrong_setting_is_named(name, value):
    done = manage("serve", **{name: value})
    assert (done.returncode, done.stderr.split()[0]) == (2, name)


def test_an_unknown_command_is_a_wrong_call():
    assert manage("sevre").returncode == 2


def test_the_deployment_check_is_clean_behind_https():
    url = "https://ten.example.org"
    done = manage("check", "--deploy", "--fail-level", "WARNING", CHINESE_TEN_URL=url)
    assert (done.returncode, done.stderr) == (0, "")
