"""A person's badge, and a result to share."""

import json
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from tracker.support.badges import badges
from tracker.views.result_cards import ResultCard

register = template.Library()


@register.simple_tag
def badge(who: Any, among: Iterable[Any] = ()) -> SafeString:
    """A disc to go before a name. People are names, or anything with a ``name``.

    It differs from those of the others ``among`` whom they sit, who must be in a lasting order.
    """
    people = list(among)
    together = people[: people.index(who) + 1] if who in people else [who]
    return _last_badge(*(str(getattr(one, "name", one)) for one in together))


@lru_cache(4096)
def _last_badge(*names: str) -> SafeString:
    colour, initial = badges(names)[-1]
    return format_html(
        '<i class="badge" data-colour="{}" data-initial="{}" aria-hidden="true"></i>',
        colour,
        initial,
    )


@register.inclusion_tag("shared/share_result.html")
def share_result(card: ResultCard, css: str = "") -> dict[str, str]:
    """The button that offers a result as a picture and as text."""
    return {"picture": json.dumps(card.picture()), "text": card.text(), "css": css}
