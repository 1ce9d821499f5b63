from datetime import date

import pytest

from tracker.sheets.dates import order_shown_by, readings


@pytest.mark.parametrize(
    "text",
    [
        *("2024-03-25", "2024/3/25", "2024.03.25", "20240325", "25/03/2024", "3/25/2024"),
        *("25.03.24", "25-Mar-24", "25 March 2024", "March 25th, 2024", "Mon, 25 Mar 2024"),
        *("25. März 2024", "25 de marzo de 2024", "2024年3月25日", "２０２４年３月２５日 星期一"),
        *("民國113年3月25日", "113/03/25", "45376", "2024-03-25 (Mon)"),
    ],
)
def test_common_spellings_have_one_meaning(text):
    assert readings(text) == [date(2024, 3, 25)]


@pytest.mark.parametrize(
    ("text", "moment"),
    [
        ("2024-03-25T19:30:00Z", "2024-03-25 19:30:00+00:00"),
        ("2024-03-25 19:30:05.250+0800", "2024-03-25 19:30:05+08:00"),
        ("3/25/2024 7:30 PM", "2024-03-25 19:30:00"),
        ("2024/3/25 下午 07:30", "2024-03-25 19:30:00"),
        ("45376.75", "2024-03-25 18:00:00"),
    ],
)
def test_a_time_and_its_zone_are_kept(text, moment):
    assert list(map(str, readings(text))) == [moment]


@pytest.mark.parametrize(
    "text", ["soon", "31/02/2024", "3/25", "7", "1/2/3", "2024-13-01", "19:30"]
)
def test_what_is_no_date_has_no_meaning(text):
    assert readings(text) == []


def test_day_and_month_can_be_ambiguous():
    assert readings("01/02/2024") == [date(2024, 2, 1), date(2024, 1, 2)]


def test_other_dates_show_the_order_unless_they_disagree():
    assert order_shown_by(["01/02/2024", "25/02/2024", "2024-01-02"]) is True
    assert order_shown_by(["01/02/2024", "02/25/2024"]) is False
    assert order_shown_by(["25/02/2024", "02/25/2024"]) is None
