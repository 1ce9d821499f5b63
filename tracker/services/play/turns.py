"""A person's play, and the server's: for a bot, for someone away, or when a clock runs out."""

from random import Random
from uuid import UUID

from django.utils import timezone
from django.utils.translation import gettext as _

from tracker.bots import get_bot
from tracker.engine import AgainstTheRules, Play, State
from tracker.models import Match, Member
from tracker.models.online import Level
from tracker.selectors.play import Sitting
from tracker.services.jobs import job, schedule
from tracker.services.play.flow import (
    book_next_step,
    carry_on,
    deal_next,
    locked,
    require_running,
    store,
    with_forced_stock,
)
from tracker.services.writes import Actor, Conflict, Refused, service, writing
from tracker.thinking import think

# A record's comments are part of the file, and so in one language.
OUT_OF_TIME = "out of time: played by the server"
STOOD_IN = "away: played by a bot"


@service
def make_play(*, by: Actor, match: Match, game_id: UUID, made: int, play: Play) -> None:
    """``made`` is how many plays the sender had seen, so a stale or repeated one is refused."""
    sitting = locked(match)
    member = _on_turn(by, sitting)
    if _position(sitting) != (game_id, made):
        raise Conflict(_("The game had moved on, so that card was not played."))
    try:
        state = sitting.state.play(play)
    except AgainstTheRules as error:
        raise Refused(error) from None
    if sitting.is_away(member):
        sitting.table.away.remove(member.position)
    store(sitting, with_forced_stock(state))
    carry_on(sitting)


def _on_turn(by: Actor, sitting: Sitting) -> Member:
    require_running(sitting)
    member = sitting.member(by.player)
    if member is None or member != sitting.to_play:
        raise Conflict(_("It is not your turn."))
    return member


def _position(sitting: Sitting) -> tuple[UUID, int] | None:
    return (sitting.game.pk, len(sitting.state.plays)) if sitting.game and sitting.in_play else None


@job("table-turn")
def take_turn(match_id: UUID) -> None:
    """Think outside the lock, and play only if nothing has changed meanwhile."""
    match = Match.objects.filter(pk=match_id).first()
    if match is None:
        return
    seen = Sitting(match)
    member = seen.to_play
    after = _bot_turn(seen, member) if member and _is_due(seen) else None
    with writing():
        sitting = locked(match)
        is_due = _is_due(sitting)
        if is_due and not sitting.in_play:
            carry_on(deal_next(sitting))
        elif is_due and member and after and _position(sitting) == _position(seen):
            store(sitting, after, _account_for(sitting, member))
            carry_on(sitting)
        else:
            book_next_step(sitting)


def _is_due(sitting: Sitting) -> bool:
    due_at = sitting.due_at
    return due_at is not None and due_at <= timezone.now()


def _bot_turn(sitting: Sitting, member: Member) -> State:
    bot = Level.NORMAL if member.player_id else member.bot
    state = sitting.state.play(_choose(sitting, sitting.state, bot))
    return state.play(_choose(sitting, state, bot)) if len(state.plays) % 2 else state


def _choose(sitting: Sitting, state: State, bot: str) -> Play:
    """Seeded by the deal, so the bots at a duplicate board's tables answer alike."""
    assert sitting.game
    view, rng = state.view(state.to_play), Random(f"{sitting.game.deal_id} {len(state.plays)}")
    if bot == Level.EXPERT and len(view.legal_plays()) > 1:
        return think(get_bot(bot), view, rng)
    return get_bot(bot)(view, rng)


def _account_for(sitting: Sitting, member: Member) -> str:
    """Why the server played a person's turn. Two timeouts running call in a stand-in."""
    if not member.player_id:
        return ""
    if sitting.is_away(member):
        return STOOD_IN
    assert sitting.game
    previous = len(sitting.state.plays) // 2 - len(sitting.seated)
    if previous >= 0 and sitting.game.plays[previous].get("comment") == OUT_OF_TIME:
        sitting.table.away.append(member.position)
    return OUT_OF_TIME


@service
def ask_for_hint(*, by: Actor, match: Match) -> None:
    """A job finds it, so that no request waits for the expert."""
    sitting = locked(match)
    _on_turn(by, sitting)
    if not sitting.offers_hints:
        raise Refused(_("Hints are only for games against bots."))
    if sitting.table.hint is None:
        schedule("table-hint", match.pk)


@job("table-hint")
def find_hint(match_id: UUID) -> None:
    match = Match.objects.filter(pk=match_id).first()
    if match is None or not (member := (seen := Sitting(match)).to_play) or not member.player_id:
        return
    best = _choose(seen, seen.state, Level.EXPERT)
    with writing():
        sitting = locked(match)
        if _position(sitting) == _position(seen):
            sitting.table.hint = sitting.state.legal_plays().index(best)
            carry_on(sitting)
