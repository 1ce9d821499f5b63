"""The public facts that an event stream carries, and what is new in them."""

import json
from itertools import count
from typing import Any, NamedTuple

Facts = dict[str, Any]  # by name; the values are JSON
_packed = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


class Feed(NamedTuple):
    """The facts that a kind of page shows. Pages with equal feeds are told the same."""

    kind: str
    topic: str  # whose changes make them stale
    rest: float  # seconds between two readings, while changes keep coming
    link: str  # the id of the link under which they are public
    language: str
    who: str = ""  # whom they are about, if the kind has facts for each


class Edition:
    """A feed's facts at one time."""

    _numbers = count()

    def __init__(self, facts: Facts) -> None:
        self.facts, self._number = facts, next(self._numbers)
        self._news: dict[int | None, str] = {}

    def news_since(self, told: "Edition | None") -> str:
        """What differs, as JSON, or "" for nothing. A fact that is gone is null."""
        key, old = (told._number, told.facts) if told else (None, {})
        if key not in self._news:
            news = {name: new for name, new in self.facts.items() if old.get(name) != new}
            news |= dict.fromkeys(old.keys() - self.facts.keys())
            self._news[key] = _packed(news) if news else ""
        return self._news[key]
