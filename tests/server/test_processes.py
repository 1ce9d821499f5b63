"""Several server processes on one PostgreSQL."""

import re

import httpx

from tests.support.postgres import Postgres
from tests.support.servers import ProcessServer, manage, wait_until


def test_a_result_on_one_server_wakes_a_page_on_another_even_after_a_database_restart(tmp_path):
    with Postgres(durable=False) as postgres:
        shared = {"DATABASE_URL": postgres.url, "CHINESE_TEN_SECRET_KEY": "shared by both"}
        with (
            ProcessServer(tmp_path / "one", "--workers", "2", **shared) as one,
            ProcessServer(tmp_path / "two", **shared) as two,
            httpx.Client(trust_env=False, timeout=60, follow_redirects=True) as client,
        ):
            client.get(one.url)
            csrf = {"csrfmiddlewaretoken": client.cookies["csrftoken"]}
            pad = client.post(one.url, data={"name_1": "Mei", "name_2": "Tom"} | csrf)
            stream = re.search(r'stream="([^"]+)"', pad.text)[1]
            scores = {"score_0": 110, "score_1": 100} | csrf

            with client.stream("GET", two.url + stream) as events:
                lines = events.iter_lines()
                assert "data: hello" in lines
                client.post(pad.url, data=scores | {"number": 1, "seating": "0 1"})
                assert "data: changed" in lines

                postgres.stop()
                second = scores | {"number": 2, "seating": "1 0"}
                assert client.post(pad.url, data=second).status_code == 503
                postgres.start()
                assert "data: changed" in lines  # it may have missed something
                wait_until(lambda: client.post(pad.url, data=second).is_success)
                assert "data: changed" in lines
            assert wait_until(lambda: "Game 3" in client.get(two.url + pad.url.path).text)


def test_a_port_that_workers_share_is_still_in_use_to_another_server(tmp_path):
    with Postgres(durable=False) as postgres:
        site = {"DATABASE_URL": postgres.url}
        with ProcessServer(tmp_path, "--workers", "2", **site) as server:
            arguments = ("serve", "--workers", "2", "--port", str(server.port))
            second = manage(*arguments, CHINESE_TEN_DATA=str(tmp_path), **site)
    assert second.stderr.startswith(f"Port {server.port} is in use")
