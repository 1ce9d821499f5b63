"""The game as plain data, for the page's script to draw. Its cards come from a View alone."""

from typing import Any

from django.utils import timezone

from tracker.bots import explain
from tracker.engine import Play, View
from tracker.engine.captures import dealer_takes_layout
from tracker.engine.cards import in_order
from tracker.models import Member
from tracker.selectors.play import Sitting
from tracker.selectors.secrecy import deal_hash
from tracker.services.play.turns import OUT_OF_TIME
from tracker.views.play.viewer import Viewer


def scene(viewer: Viewer) -> dict[str, Any] | None:
    """None when there are no cards for this viewer to see."""
    view, sitting = viewer.view, viewer.sitting
    game, table = sitting.game, sitting.table
    if view is None or game is None or game.deal is None:
        return None
    options = view.legal_plays() if sitting.in_play and sitting.is_running else []
    piles, values = view.piles, view.rules.values(view.players)
    in_sight = (*view.hand, *view.table, *sum(piles, ()), view.turned, view.bottom)
    return {
        "version": viewer.match.version,
        "game": str(game.pk),
        "number": game.number,
        "hash": deal_hash(game.deal),
        "over": not sitting.in_play,
        "stopped": sitting.why_stopped,
        "quick": table.quick,
        "secondsLeft": _seconds_left(sitting),
        "par": view.rules.par(view.players),
        "seats": [_seat(sitting, member) for member in sitting.seated],
        "me": view.seat,
        "dealer": view.dealer,
        "opening": () if dealer_takes_layout(view.layout, view.rules) else view.layout,
        "plays": [_codes(play) for play in view.plays],
        "timeouts": [n for n, turn in enumerate(game.plays) if turn.get("comment") == OUT_OF_TIME],
        "piles": piles,
        "hand": in_order(view.hand),
        "turned": view.turned,
        "bottom": view.bottom,
        "points": {card: values[card] for card in in_sight if card and values[card]},
        "options": [_codes(play) for play in options],
        "offersHints": sitting.offers_hints,
        "hint": _hint(view, options, table.hint),
    }


def _codes(play: Play) -> tuple[str, ...]:
    return (play.card, *play.captures)


def _seat(sitting: Sitting, member: Member) -> dict[str, Any]:
    return {"name": member.name, "bot": not member.player_id, "away": sitting.is_away(member)}


def _seconds_left(sitting: Sitting) -> int | None:
    member, due_at = sitting.to_play, sitting.in_play and sitting.due_at
    if not member or not due_at or sitting.is_played_by_bot(member):
        return None
    return max(int((due_at - timezone.now()).total_seconds()), 0)


def _hint(view: View, options: list[Play], index: int | None) -> dict[str, Any] | None:
    if index is None or not options:
        return None
    return {"play": _codes(options[index]), "reason": explain(view, options[index])}
