"""How long the audit page, a replay and a review keep a visitor waiting, on a real server."""

import time
from statistics import median
from tempfile import TemporaryDirectory

import httpx

from tests.engine.games import random_text
from tests.support.servers import ProcessServer

GAMES = 1000


def timed(act):
    start = time.perf_counter()
    answer = act()
    return time.perf_counter() - start, answer


def measure(client):
    def send(address, **files):
        return client.post(address, headers={"X-CSRFToken": client.cookies["csrftoken"]}, **files)

    def review(address):
        page = send(address)
        while "<progress" in page.text:
            time.sleep(0.5)
            page = client.get(address, headers={"HX-Trigger": "live"})
        assert "Better plays" in client.get(address).text

    client.get("/audit/")
    text = "\n".join(random_text(2 + seed % 3, seed=seed, with_deal=True) for seed in range(GAMES))
    seconds, listed = timed(lambda: send("/audit/", files={"file": text.encode()}))
    assert f"Clean: {GAMES}" in listed.text
    print(f"auditing {GAMES:,} games: {seconds:.1f} s (target: under 3)")

    seconds, refused = timed(lambda: send("/audit/", files={"file": text.encode() * 20}))
    assert refused.status_code == 422
    print(f"refusing {len(text) * 20 / 1e6:.0f} MB: {seconds:.2f} s (target: under 1)")

    address = f"{listed.url}{GAMES}/"
    loads = [timed(lambda: client.get(address)) for _ in range(9)]
    seconds, size = median(load[0] for load in loads), loads[0][1].num_bytes_downloaded
    print(f"the last game's replay: {seconds:.2f} s, {size / 1000:.0f} kB (target: under 0.5 s)")

    seconds, _ = timed(lambda: review(address))
    print(f"its review, from a cold start: {seconds:.1f} s (target: under 10)")


def main():
    with TemporaryDirectory() as data, ProcessServer(data) as server:
        options = {"follow_redirects": True, "trust_env": False, "timeout": 60}
        with httpx.Client(base_url=server.url, **options) as client:
            measure(client)


if __name__ == "__main__":
    main()
