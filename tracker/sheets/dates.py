"""Dates in the common spellings, and the question of whether the day or the month is first."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import UTC, date, datetime, time, timedelta, timezone
from functools import lru_cache

from tracker.sheets.cells import plain

_YEARS = range(1900, 2200)
_EXCEL_EPOCH = datetime.combine(date(1899, 12, 30), time.min)
_MINGUO_YEAR_ZERO = 1911  # Taiwan's calendar
_LONGEST = 80

# The starts of each month's name in English, German, French, Spanish and Dutch.
_MONTHS = (
    ("jan", "ene"),
    ("feb", "fev"),
    ("mar", "mrz", "mrt", "maa"),
    ("apr", "avr", "abr"),
    ("may", "mai", "mei"),
    ("jun", "juin"),
    ("jul", "juil"),
    ("aug", "aou", "ago"),
    ("sep",),
    ("oct", "okt"),
    ("nov",),
    ("dec", "dez", "dic"),
)
_WEEKDAY = re.compile(
    r"\b(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*|(?:星期|週|周)[一二三四五六日天]|\([一二三四五六日]\)"
)
_TIME = re.compile(
    r"(?:t|\bat |(?P<half>上午|下午|晚上) ?)?(?P<hour>\d{1,2}):(?P<minute>\d\d)"
    r"(?::(?P<second>\d\d)(?:[.,]\d+)?)? ?(?:(?P<late>[ap])\.?m\.?)?"
    r" ?(?P<utc>z|utc|gmt)?(?:(?P<sign>[+-])(?P<hours>\d\d?):?(?P<minutes>\d\d)?)?$"
)
_FILLER = re.compile(r"(?<=\d)(?:st|nd|rd|th|er)\b|\b(?:of|de)\b|民國|民国|西元|公元|[年月日號号]")


@lru_cache(maxsize=4096)
def read_date(text: str, day_first: bool = True) -> date | None:
    """A date, a datetime if a time is given, or None. ``day_first`` decides 01/02/2024."""
    if len(text) > _LONGEST:
        return None
    text = _WEEKDAY.sub(" ", plain(text)).strip(" '()")
    try:
        found = _from_number(text) or _from_words(text, day_first)
    except (ValueError, OverflowError):
        return None
    return found if found.year in _YEARS else None


def order_shown_by(texts: Iterable[str]) -> bool | None:
    """Whether the day is first, if dates such as 25/01/2024 show it and none says otherwise."""
    orders = set()
    for text in texts:
        possible = [day_first for day_first in (True, False) if read_date(text, day_first)]
        if len(possible) == 1:
            orders.update(possible)
    return orders.pop() if len(orders) == 1 else None


def readings(text: str) -> list[date]:
    """Each date that the text can mean, the one with the day first leading."""
    return list(dict.fromkeys(filter(None, (read_date(text, True), read_date(text, False)))))


def _from_number(text: str) -> date | None:
    """Excel's count of days, or seconds or milliseconds since 1970."""
    if re.fullmatch(r"[2-7]\d{4}(?:[.,]\d+)?", text):
        seconds = round(float(text.replace(",", ".")) * 86400)
        moment = _EXCEL_EPOCH + timedelta(seconds=seconds)
        return moment if seconds % 86400 else moment.date()
    if re.fullmatch(r"\d{10}(?:\d{3})?", text):
        return datetime.fromtimestamp(int(text[:10]), UTC)
    return None


def _from_words(text: str, day_first: bool) -> date:
    clock = _TIME.search(text)
    day = _day(text[: clock.start()] if clock else text, day_first)
    return datetime.combine(day, _time(clock)) if clock else day


def _day(text: str, day_first: bool) -> date:
    year_first = "年" in text
    minguo = "民" in text
    text = re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFD", _FILLER.sub(" ", text)))
    text = re.sub(r"^(\d{4})(\d\d)(\d\d)\b", r"\1 \2 \3", text)
    first, second, third = re.findall(r"\d+|[^\W\d_]+", text)
    if year_first or (first.isdigit() and len(first) > 2):
        year, month, day = first, second, third
    elif first.isalpha() or (second.isdigit() and not day_first):
        month, day, year = first, second, third
    else:
        day, month, year = first, second, third
    return date(_year(year, minguo), _month(month), int(day))


def _year(digits: str, minguo: bool) -> int:
    year = int(digits)
    if minguo or len(digits) == 3:
        return year + _MINGUO_YEAR_ZERO
    if len(digits) == 2:
        return year + (2000 if year < 70 else 1900)
    return year


def _month(word: str) -> int:
    named = (number for number, starts in enumerate(_MONTHS, 1) if word.startswith(starts))
    return next(named, None) or int(word)


def _time(clock: re.Match[str]) -> time:
    hour = int(clock["hour"])
    if half := clock["late"] or clock["half"]:
        hour = hour % 12 + (0 if half in ("a", "上午") else 12)
    zone = UTC if clock["utc"] else None
    if clock["sign"]:
        offset = timedelta(hours=int(clock["hours"]), minutes=int(clock["minutes"] or 0))
        zone = timezone(-offset if clock["sign"] == "-" else offset)
    return time(hour, int(clock["minute"]), int(clock["second"] or 0), tzinfo=zone)
