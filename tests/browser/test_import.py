import re
from contextlib import closing
from sqlite3 import connect

from playwright.sync_api import expect

from tests.support import history, make
from tests.support.browsers import log_in, scrolls_sideways
from tests.support.servers import ProcessServer, manage, wait_until
from tests.support.transfer import MESSY_SEASON, backup_of
from tracker.models import Job


def test_a_messy_season_is_imported_corrected_and_the_same_after_a_restore(device, tmp_path):
    club = make.club(public=True)
    season = history.season(club)
    history.people(club, "美玲")
    page = device()
    log_in(page, club.organisers.get())
    page.goto(f"/club/{club.pk}/")
    page.get_by_role("link", name="Import past results").click()
    sheet = {"name": "2025.csv", "mimeType": "text/csv", "buffer": MESSY_SEASON}
    page.get_by_label("Your sheet").set_input_files(sheet)
    page.get_by_role("button", name="Show the preview").click()
    page.get_by_role("button", name="Jan. 3, 2025").click()
    expect(page.get_by_text("1 name matches a player of the club")).to_be_visible()
    assert not scrolls_sideways(page)
    page.get_by_role("button", name="Import 4 games").click()
    expect(page.get_by_text("4 games were imported.")).to_be_visible()

    def recounted():
        wait_until(lambda: not Job.objects.filter(kind="recount").exists())
        return history.cached(club)

    as_imported = recounted()
    page.get_by_role("link", name=re.compile("美玲")).first.click()
    page.get_by_role("link", name="Correct game 1").click()
    page.get_by_label("美玲", exact=True).fill("20")
    page.get_by_label("志豪", exact=True).fill("130")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("link", name="Correct game 1")).to_be_visible()
    corrected = recounted()
    assert corrected != as_imported
    assert corrected == history.from_scratch(club)

    paths = [history.club_url(club, name) for name in ("club-home", "club-ratings", "club-records")]
    paths.append(history.club_url(club, "club-season", season.pk))
    paths += [history.club_url(club, "club-player", player.pk) for player in club.players.all()]
    visitor = device()

    def pages(origin=""):
        for path in paths:
            assert visitor.goto(origin + path).ok
            yield visitor.locator("main").inner_text()

    before = list(pages())
    assert all("美玲" in text for text in before[:2])
    backup, empty = tmp_path / "club.tenbackup", tmp_path / "empty"
    backup.write_bytes(backup_of())
    assert manage("restore", backup, CHINESE_TEN_DATA=str(empty)).returncode == 0
    with ProcessServer(empty) as restored, closing(connect(empty / "chinese-ten.sqlite3")) as db:
        recounts = "SELECT 1 FROM tracker_job WHERE kind = 'recount'"
        wait_until(lambda: not db.execute(recounts).fetchall())
        assert list(pages(restored.url)) == before
