"""What a line's figures do not say, in the same words on every page, printout and export."""

from functools import lru_cache

from django import template
from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

from tracker.competition.standings import Tally
from tracker.selectors.tournaments.standings import Line
from tracker.templatetags.pages import signed

register = template.Library()


@register.filter
def figure(tally: Tally, measure: str) -> str:
    """What a list is ranked by, with no unit."""
    value = getattr(tally, measure)
    return str(value) if measure in ("wins", "firsts") else signed(value)


@register.filter
def figure_in_words(tally: Tally, measure: str) -> str:
    count = {"count": figure(tally, measure)}
    if measure == "wins":
        return ngettext("%(count)s win", "%(count)s wins", tally.wins) % count
    if measure == "firsts":
        return ngettext("%(count)s first", "%(count)s firsts", tally.firsts) % count
    return _("%(count)s a game") % count if measure == "average" else count["count"]


def tie_break_remark(tie_break: str) -> str:
    return {
        "organiser": _("Tie decided by the organiser"),
        "net": _("Tie broken by net"),
        "wins": _("Tie broken by wins"),
        "firsts": _("Tie broken by firsts"),
    }[tie_break]


@register.filter
def verdict(line: Line) -> str:
    """Short enough for the projector."""
    if line.champion:
        return _("Winner")
    return _("Too few games") if line.is_short else ""


@register.filter
def remarks(line: Line) -> list[str]:
    title = line.won_though if line.champion else None
    is_new_stage = bool(line.stage and not line.tally.games)
    facts = (title, is_new_stage, line.tie_break, line.adjusted, line.missed, line.is_short)
    return list(_remarks(get_language(), *facts)) if line.champion or any(facts) else []


@lru_cache(1024)
def _remarks(
    _language: str,
    title: str | None,
    is_new_stage: bool,
    tie_break: str | None,
    adjusted: int,
    missed: int,
    is_short: bool,
) -> list[str]:
    """A hall has many lines, and few different remarks."""
    titles = {
        "": _("Winner"),
        "games": _("Winner: those ranked higher played too few games"),
        "play": _("Winner by best play"),
        "correction": _("Winner, as declared before a correction"),
    }
    games = ngettext("Missed %(count)s game", "Missed %(count)s games", missed)
    said = (
        title is not None and titles[title],
        is_new_stage and _("This stage starts from zero"),
        tie_break and tie_break_remark(tie_break),
        adjusted and _("Includes %(net)s in penalties and bonuses") % {"net": signed(adjusted)},
        missed and games % {"count": missed},
        is_short and _("Too few games for a title or a cut"),
    )
    return [remark for remark in said if isinstance(remark, str) and remark]
