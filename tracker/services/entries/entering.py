"""Taking an entry: whether it may come now, which game it is, and what a conflict allows."""

from dataclasses import replace

from django.utils.translation import gettext as _

from tracker.engine import Rules
from tracker.models import Action, Depth, Game, Match
from tracker.selectors.matches import Lineup, Scorecard
from tracker.selectors.readings import Reading
from tracker.selectors.recording import Progress, as_played, can_be_reopened, is_handed_in
from tracker.services import games
from tracker.services.entries import plays, totals
from tracker.services.entries.closing import closed_because
from tracker.services.entries.contents import Choice, Content, HandedIn, Piles, Plays, Totals
from tracker.services.entries.fitting import fits
from tracker.services.rights import ENTER, MANAGE, Actor, is_casual
from tracker.services.writes import Conflict, Refused, lock, service, writing

_IN_RELEASE_1 = ("save_totals", "save_piles", "save_progress", "save_record", "save_as_next_game")


class EntryConflict(Conflict):
    """To take one of the ``choices``, send the entry again with it and with this ``version``."""

    def __init__(self, message: object, choices: list[Choice], version: int | None) -> None:
        super().__init__(message)
        self.choices, self.version = choices, version


@service(needs=ENTER, formerly=_IN_RELEASE_1)
def enter_result(
    *,
    by: Actor,
    match: Match,
    number: int,
    content: Content,
    lineup: Lineup | None = None,
    own_seats: bool = False,
    choice: str = "",
    seen_version: int | None = None,
    seen_rules: Rules | None = None,
    reading: Reading | None = None,
) -> Game:
    """Store an entry for game ``number``. It overwrites nothing unless that is the ``choice``.

    ``lineup`` is who played, as the sender saw it. Other seats are a conflict, unless whoever
    manages the match says that this one game had its ``own_seats``.

    On a pad whose rules have changed since the sender saw them, a new game that fits only the
    ``seen_rules`` keeps those: it was played by them.
    """
    lock(match, beside_others=True)
    if reason := closed_because(by, match):
        if game := _counted_as(match, number, content, lineup):
            return game  # the organiser has typed it in meanwhile
        raise Refused(reason)
    own_seats = own_seats and MANAGE.holds(by, match)
    seen_rules = seen_rules if is_casual(match) else None
    rules = seen_rules if _fits_only(content, seen_rules, match.rules) else None
    try:
        with writing():
            if choice == Choice.NEXT:
                game, content = _open_next(match, number, lineup, content, rules)
            else:
                game = games.open_game(
                    match, number, lineup, own_seats=own_seats, rules=rules, reading=reading
                )
                games.require_unchanged(game, seen_version)
                if _fits_only(content, seen_rules, game.rules) and games.counting(game):
                    raise totals.already_entered(game)
            _store(by, game, content, overwrite=choice == Choice.OVERWRITE)
            return game
    except Conflict as conflict:
        scorecard = Scorecard(match)
        stored = scorecard.game(number)
        choices = _choices(scorecard, number, lineup, content)
        if stored and _fits_only(content, seen_rules, stored.rules):
            choices = [one for one in choices if one != Choice.OVERWRITE]
        raise EntryConflict(conflict, choices, stored.version if stored else None) from None


def _fits_only(content: Content, seen: Rules | None, now: Rules) -> bool:
    return seen is not None and seen != now and fits(content, seen) and not fits(content, now)


def _counted_as(match: Match, number: int, content: Content, lineup: Lineup | None) -> Game | None:
    scorecard = Scorecard(match)
    game = scorecard.game(number)
    if game and isinstance(content, Totals) and lineup == scorecard.lineup_of(game):
        stored = [seat.score for seat in game.seats.all()], game.red_five
        return game if stored == (list(content.scores), content.red_five) else None
    return None


def _store(by: Actor, game: Game, content: Content, overwrite: bool) -> None:
    match content:
        case Totals():
            totals.store_totals(by, game, content, Depth.TOTALS, overwrite)
        case Piles():
            totals.store_piles(by, game, content, overwrite)
        case Plays():
            plays.store_plays(by, game, content, overwrite)
            return
        case HandedIn():
            if plays.hand_in(by, game, content, overwrite):
                return
    has_result = game.status != Game.Status.PLAYING
    if game.match.tournament_id and game.layout and has_result and not game.settled:
        plays.query_if_in_doubt(by, game, as_played(game, Scorecard(game.match).lineup_of(game)))


def _open_next(
    match: Match, number: int, lineup: Lineup | None, content: Content, rules: Rules | None
) -> tuple[Game, Content]:
    """The entry keeps its seats, and takes along the plays that it had stored as ``number``."""
    scorecard = Scorecard(match)
    if not is_casual(match) or scorecard.next_number is None:
        raise Refused(_("This match is over."))
    if isinstance(content, Plays | HandedIn):
        left = scorecard.game(number)
        if left and left.layout and Progress.of(left) == content.seen and not is_handed_in(left):
            plays.write_progress(left, Progress())
        content = replace(content, seen=None)
    game = games.open_game(match, scorecard.next_number, lineup, own_seats=True, rules=rules)
    return game, content


def _choices(
    scorecard: Scorecard, number: int, lineup: Lineup | None, content: Content
) -> list[Choice]:
    game, following = scorecard.game(number), scorecard.next_number
    is_pad = is_casual(scorecard.match)
    has_room = following and not Progress.of(scorecard.game(following)).layout
    has_seats = not lineup or scorecard.lineup(number).members == lineup.members
    has_plays = isinstance(content, Plays) or (
        isinstance(content, HandedIn) and content.record.layout
    )
    allowed = {
        Choice.NEXT: is_pad and has_room and not isinstance(content, Plays),
        Choice.OVERWRITE: (game or number == following)
        and has_seats
        and (not is_handed_in(game) if has_plays else is_pad),
    }
    return [choice for choice, is_allowed in allowed.items() if is_allowed]


@service(needs=ENTER)
def revise_result(
    *, by: Actor, game: Game, seen_version: int, content: Totals, reason: str = ""
) -> None:
    """Whoever manages the match has the last word. A tournament's player sends a report."""
    match = game.match
    if not MANAGE.holds(by, match):
        enter_result(
            by=by, match=match, number=game.number, content=content, seen_version=seen_version
        )
        return
    games.lock_game(game, seen_version)
    if match.tournament_id and game.status == Game.Status.COUNTED and not reason.strip():
        raise Refused(_("Say why, for the log."), "reason")
    games.replace_scores(
        by, game, content.scores, content.red_five, reason=reason, bonuses=content.bonuses
    )


@service(needs=MANAGE)
def reopen_record(*, by: Actor, game: Game, seen_version: int) -> None:
    """Let a finished record be corrected. Its result stands until it is handed in again."""
    games.lock_game(game, seen_version)
    if reason := closed_because(by, game.match):
        raise Refused(reason)
    if game.removed_at or not can_be_reopened(game):
        raise Refused(_("This game has no recorded plays to correct."))
    game.depth, game.reopened = Depth.TOTALS, True
    games.save_game(game)
    games.record_game(by, game, Action.RECORD_REOPENED)
