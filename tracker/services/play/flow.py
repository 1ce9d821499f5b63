"""How a browser table moves on: dealing, storing plays, and waking whoever is next.

The caller holds the match's lock, and ends with ``carry_on``.
"""

import secrets

from django.db import transaction
from django.utils import timezone

from tracker import live
from tracker.engine import Deal, State, Turn
from tracker.engine.record import turns_from_json, turns_to_json
from tracker.models import Depth, Game, Match, StoredDeal
from tracker.models.online import Level
from tracker.selectors.play import Sitting
from tracker.selectors.secrecy import board_is_sealed
from tracker.services.games import count_scores, counting, open_game, record_game, save_game
from tracker.services.jobs import schedule
from tracker.services.writes import Actor, Conflict, announce, lock
from tracker.thinking import think


def locked(match: Match) -> Sitting:
    lock(match)
    return Sitting(match)


def require_running(sitting: Sitting) -> None:
    if not sitting.is_running:
        raise Conflict(sitting.why_stopped)


def carry_on(sitting: Sitting) -> None:
    """Store the table, book the server's next step, and wake this table's pages only."""
    sitting.table.save()
    book_next_step(sitting)
    announce(sitting.match)


def book_next_step(sitting: Sitting) -> None:
    if due_at := sitting.due_at:
        schedule("table-turn", sitting.match.pk, due_at)


def restart_wait(sitting: Sitting) -> None:
    sitting.table.moved_at = timezone.now()


def deal_next(sitting: Sitting) -> Sitting:
    """Deal the match's next game, if one is wanted and none is in play."""
    number = sitting.next_number
    if sitting.in_play or number is None:
        return sitting
    game = open_game(sitting.match, number)
    players = game.seats.count()
    game.deal = _board(game) or StoredDeal.objects.create(
        deck=" ".join(Deal.shuffled(players).deck), salt=secrets.token_hex(16)
    )
    dealt = Sitting(sitting.match)
    dealt.table, dealt.game = sitting.table, game
    game.depth, game.layout = Depth.PLAYS, " ".join(dealt.state.deal.layout)
    save_game(game)
    dealt.table.ready, dealt.table.hint = [], None
    restart_wait(dealt)
    if any(member.bot == Level.EXPERT for member in dealt.seated):
        transaction.on_commit(lambda: think.prepare("tracker.bots.expert.search"), robust=True)
    return dealt


def _board(game: Game) -> StoredDeal | None:
    """In a duplicate tournament, the deal that another table of the round got for this game."""
    tournament = game.match.tournament
    if not tournament or not tournament.duplicate:
        return None
    return StoredDeal.objects.filter(
        games__number=game.number, games__match__table__round=game.match.table.round_id
    ).first()


def with_forced_stock(state: State) -> State:
    """Play the turned stock card, unless there is a choice to make."""
    if len(state.plays) % 2 and len(options := state.legal_plays()) == 1:
        return state.play(options[0])
    return state


def store(sitting: Sitting, state: State, comment: str = "") -> None:
    """Keep the turn that led to ``state``, or its first half, and count the game if it is over."""
    game = sitting.game
    assert game
    done = len(sitting.state.plays) // 2
    hand, *stock = state.plays[2 * done :]
    turn = Turn(hand, stock[0] if stock else None, comment=comment)
    game.plays = turns_to_json([*turns_from_json(game.plays[:done]), turn])
    sitting.state, sitting.table.hint = state, None
    restart_wait(sitting)
    if state.is_over:
        _finish(game, state)
    else:
        game.version += 1
        game.save(update_fields=["plays", "version"])
        transaction.on_commit(sitting.share)


def _finish(game: Game, state: State) -> None:
    game.played_at = timezone.now()
    count_scores(game, state.scores, state.red_five)
    record_game(
        Actor(), game, "game-entered", before=None, after=counting(game), status=game.status
    )
    if game.deal and game.match.tournament_id and not board_is_sealed(game):
        for match_id in game.deal.games.exclude(pk=game.pk).values_list("match", flat=True):
            live.notify(match_id)  # the board's other tables may now show its deal
