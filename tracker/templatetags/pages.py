"""Tags and filters that every template may use."""

import secrets
import unicodedata
from bisect import bisect_left
from datetime import datetime, timedelta
from functools import lru_cache
from typing import Any

import segno
from django import template
from django.conf import settings
from django.template import Context
from django.urls import reverse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.timesince import timesince
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tracker import live
from tracker.engine.rules import STANDARD, Rules
from tracker.models import Link, Round, Table, Tournament
from tracker.selectors.tournaments.schedule import Schedule
from tracker.support.names import spellings
from tracker.views.forms import HouseRulesForm
from tracker.views.sharing import Shared, shared

register = template.Library()
register.filter(spellings)


@register.simple_tag(takes_context=True)
def post_fields(context: Context) -> SafeString:
    """What every POST form carries: the CSRF token, and a key that makes it safe to send twice."""
    return format_html(
        '<input type="hidden" name="csrfmiddlewaretoken" value="{}">'
        '<input type="hidden" name="key" value="{}">',
        context["csrf_token"],
        secrets.token_hex(16),
    )


@register.simple_block_tag(takes_context=True)
def button_form(context: Context, content: str, url: str, css: str = "", **fields: Any) -> str:
    """A button that posts to ``url``, with any other arguments as hidden fields."""
    hidden = "".join(
        format_html('<input type="hidden" name="{}" value="{}">', *item) for item in fields.items()
    )
    return format_html(
        '<form method="post" action="{}" hx-boost="true" class="inline">{}{}'
        '<button class="{}">{}</button></form>',
        url,
        post_fields(context),
        mark_safe(hidden),
        css,
        content,
    )


@register.simple_block_tag(takes_context=True)
def live_region(
    context: Context, content: str, *topics: object, slowly: object = None, stream: str = ""
) -> str:
    """Redraws its content, the template's ``live`` partial, when one of the topics changes.

    A view may give the address of the ``stream`` in their place.
    """
    return format_html(
        '<live-region id="live" stream="{}" drawn="{}" hx-get="{}" hx-trigger="changed"'
        ' hx-target="this" hx-sync="this:queue last">{}</live-region>',
        stream or live.stream_url(topics, [slowly] if slowly else []),
        context["request"].META["moment"],
        context["request"].get_full_path(),
        content,
    )


@register.simple_tag(takes_context=True)
def fact(context: Context, name: str, number: int) -> object:
    """The fact about a table, a seat or a round: ``name_number`` in the page's ``facts``."""
    return (context.get("facts") or {}).get(f"{name}_{number}", "")


@register.simple_tag(takes_context=True)
def match_url(context: Context, name: str, *args: object) -> str:
    """A route of the match that the page shows, through the link that it was opened with."""
    return str(context["access"].url(name, *args))


@register.inclusion_tag("shared/share.html", takes_context=True)
def share(context: Context, link: Link) -> dict[str, Shared]:
    """A link with its QR code, or how to get an address that others can reach."""
    return {"shared": shared(context["request"], link.get_absolute_url())}


@register.inclusion_tag("embeds/offer.html", takes_context=True)
def offer_frame(
    context: Context, route: str, *args: object, title: str, is_public: bool = True
) -> dict[str, object]:
    """The HTML with which another site shows one of ``views.embeds``."""
    address = shared(context["request"], reverse(route, args=args))
    html = '<iframe src="{}" title="{}" width="100%" height="600"></iframe>'
    return {
        "url": address.url,
        "code": format_html(html, address.url, title),
        "is_hosted": bool(settings.PUBLIC_URL),
        "is_public": is_public,
    }


@register.filter
@lru_cache(maxsize=512)
def qr_code(url: str) -> SafeString:
    code = segno.make(url, error="l", micro=False, mask=2)  # a fixed mask is eight times quicker
    svg = code.svg_inline(omitsize=True, light="#fff", border=3, svgclass=None, lineclass=None)
    return format_html('<span class="qr" aria-hidden="true">{}</span>', mark_safe(svg))


@register.filter
def size_class(text: str) -> str:
    """For print that must fit its place. A Chinese character is as wide as two letters."""
    width = sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in text)
    return ("short", "medium", "long", "longest")[bisect_left((12, 30, 52), width)]


@register.filter
@lru_cache(maxsize=4096, typed=True)
def signed(number: int | float | None) -> str:
    """+12, −12 or 0: the sign, not the colour, says which side of par."""
    if number is None:
        return ""
    text = f"{number:+.1f}" if isinstance(number, float) else f"{number:+d}"
    return text.replace("-", "−") if float(text) else text[1:]


@register.filter
def rule_names(rules: Rules) -> list[str]:
    """The house rules in force, in words."""
    names = [
        str(field.label)
        for name, field in HouseRulesForm.base_fields.items()
        if getattr(rules, name) is True
    ]
    if rules.spade_ace_from != STANDARD.spade_ace_from:
        names.append(_("A♠ scores from %(count)d players") % {"count": rules.spade_ace_from})
    if rules.double_red_five:
        names.append(_("Double red five pays %(net)d") % {"net": rules.double_red_five})
    if rules.own_total:
        names.append(_("Our own total of %(total)d") % {"total": rules.own_total})
    return names


@register.filter
def round_name(round: Round, tournament: Tournament | None = None) -> str:
    return Schedule(tournament or round.tournament).round_name(round)


@register.filter
def table_name(table: Table) -> str:
    words = {"round": round_name(table.round, table.match.tournament), "table": table.number}
    return _("%(round)s, table %(table)d") % words


@register.filter
def ago(moment: datetime) -> str:
    """Django's Chinese for minutes is 分, which here would read as points."""
    minutes = (timezone.now() - moment) // timedelta(minutes=1)
    if minutes < 1:
        return _("just now")
    if minutes < 60:
        return ngettext("%(count)d minute ago", "%(count)d minutes ago", minutes) % {
            "count": minutes
        }
    return _("%(time)s ago") % {"time": timesince(moment, depth=1)}


@register.filter
def total_of(players: int, rules: Rules) -> int:
    return rules.total(players)
