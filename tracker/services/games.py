"""Opening a game, writing the scores that count, and correcting or removing it."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import count
from typing import Any
from uuid import UUID

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from tracker.engine import Result, Rules, check_scores, settle
from tracker.engine.bonuses import Bonus, payments
from tracker.engine.rules import PLAYER_COUNTS
from tracker.engine.scoring import ImpossibleScores, results_of
from tracker.models import Action, Change, Game, Match, Member, Round, Seat
from tracker.models.online import BrowserTable
from tracker.models.prepared import as_prefetched, prepared
from tracker.selectors.matches import Lineup, Scorecard, round_of
from tracker.selectors.readings import Reading
from tracker.selectors.secrecy import would_be_dealt_again
from tracker.services import bulk
from tracker.services.jobs import schedule
from tracker.services.review_queue import discard_review, queue_review
from tracker.services.rights import MANAGE, Actor, is_casual
from tracker.services.writes import Conflict, Refused, check_bounds, lock, record, service

RECOUNT_AFTER = timedelta(seconds=1)  # of quiet, so that a rush of results is counted once
RECOUNT_AFTER_AT_AN_EVENT = timedelta(seconds=5)  # a shorter lull is no end of a hall's round


def open_game(
    match: Match,
    number: int,
    seen: Lineup | None = None,
    *,
    own_seats: bool = False,
    rules: Rules | None = None,
    reading: Reading | None = None,
) -> Game:
    """The game with this number, made if it is the next one. The caller holds the lock.

    ``seen`` is the lineup that the sender saw. With ``own_seats`` a new game is seated so.
    It has the match's house rules, unless it is given other ``rules``.
    """
    scorecard = reading.under_lock(match) if reading else Scorecard(match)
    game, lineup = scorecard.game(number), scorecard.lineup(number)
    if seen and own_seats and not game:
        lineup = seen
        require_lineup(scorecard, lineup.members)
    if game is None and scorecard.next_number is None:
        raise Conflict(_("This match is over."))
    if game is None and not scorecard.has_room_for(number):
        raise Conflict(_("The match was changed on another phone. Check it, and save again."))
    if seen and seen.members != lineup.members:
        raise Conflict(_("The seats were changed meanwhile. Check the names, and save again."))
    if game is None:
        game = Game(
            match=match,
            number=number,
            dealer=lineup.dealer_seat,
            house_rules=match.house_rules if rules is None else str(rules),
            played_at=time_of_play(match, number),
        )
        seats = [
            Seat(game=game, position=seat, member=m, credited_id=m.credited_id or m.player_id)
            for seat, m in enumerate(lineup.members)
        ]
        bulk.create(game)
        bulk.create(*seats)
        as_prefetched(game, "seats", seats)
    game.match = match
    return game


def time_of_play(match: Match, number: int, entered_at: datetime | None = None) -> datetime:
    """A tournament's game is dated by its round, however late its slip is typed."""
    moment, day = entered_at or timezone.now(), match.held_on
    if match.tournament and (started_at := round_of(match).started_at):
        moment, day = started_at + timedelta(microseconds=number), match.tournament.held_on
    if day and match.club:
        return datetime.combine(day, moment.astimezone(match.club.zone).timetz())
    return moment


def require_lineup(scorecard: Scorecard, members: Sequence[Member]) -> None:
    if not set(members) <= set(scorecard.members):
        raise Conflict(_("The match was changed on another phone. Check it, and save again."))
    if len(set(members)) != len(members):
        raise Refused(_("Someone is in two seats."))
    if len(members) not in PLAYER_COUNTS:
        raise Refused(_("A game has 2 to 5 players."))


def lock_game(game: Game, seen_version: int | None = None) -> None:
    """Lock the game's match and read the game afresh; refuse if it changed since it was seen."""
    match = game.match
    lock(match)
    game.refresh_from_db()
    game.match = match
    require_unchanged(game, seen_version)


def require_unchanged(game: Game, seen_version: int | None) -> None:
    if seen_version is not None and game.version != seen_version:
        raise Conflict(_("This game was changed on another phone. Check it, and save again."))


def require_possible(
    game: Game, scores: Sequence[int], red_five: int | None, *, ruled: bool = False
) -> None:
    """Only a ruling may give scores that do not add up."""
    players = len(game.seats.all())
    if len(scores) != players:
        raise Conflict(_("The seats were changed meanwhile. Check the names, and save again."))
    if red_five is not None and red_five not in range(players):
        raise Refused(_("This table has no such seat."), "red_five")
    most = game.rules.total(players)
    if ruled and not all(0 <= score <= most for score in scores):
        raise Refused(_("A score is from 0 to %(most)d.") % {"most": most})
    try:
        if not ruled:
            check_scores(scores, game.rules, red_five if game.rules.double_red_five else None)
    except ImpossibleScores as error:
        raise Refused(error) from None


def require_bonuses(game: Game, bonuses: Sequence[Bonus] | None) -> None:
    if not bonuses:
        return
    if not is_casual(game.match):
        raise Refused(_("Only a score pad of its own takes a bonus."))
    seats = [bonus.seat for bonus in bonuses]
    if not set(seats) <= set(range(len(game.seats.all()))):
        raise Refused(_("This table has no such seat."))
    if len(set(seats)) < len(seats):
        raise Refused(_("One person has two bonuses. Add them up into one."))
    for bonus in bonuses:
        check_bounds(Seat, bonus=bonus.amount, bonus_reason=bonus.reason)


def what_counts(
    scores: Sequence[int],
    rules: Rules,
    red_five: int | None,
    ruled: bool,
    paid: Sequence[int] = (),
) -> tuple[dict[str, Any], tuple[Result, ...]]:
    """The fields of a game that counts, and each seat's result. ``paid`` is beyond the rules."""
    red_five = red_five if rules.double_red_five else None
    fields = {"status": Game.Status.COUNTED.value, "red_five": red_five, "ruled": ruled}
    return fields, settle(scores, rules, red_five, paid)


def count_scores(
    game: Game, scores: Sequence[int], red_five: int | None = None, *, ruled: bool = False
) -> None:
    require_possible(game, scores, red_five, ruled=ruled)
    write_scores(game, scores, red_five, ruled=ruled)


def write_scores(
    game: Game,
    scores: Sequence[int],
    red_five: int | None,
    *,
    ruled: bool = False,
    bonuses: Sequence[Bonus] | None = None,
) -> None:
    """Count what has been checked. The game keeps its bonuses, unless it is given others."""
    seats = list(game.seats.all())
    if bonuses is not None:
        given = {bonus.seat: (bonus.amount, bonus.reason) for bonus in bonuses}
        for seat in seats:
            seat.bonus, seat.bonus_reason = given.get(seat.position, (0, ""))
    paid = payments([seat.bonus for seat in seats])
    _write(game, seats, *what_counts(scores, game.rules, red_five, ruled, paid))
    queue_review(game)


def with_bonuses(game: Game, results: Sequence[Result], rules: Rules) -> tuple[Result, ...]:
    """Results that come from elsewhere, which know nothing of this game's bonuses."""
    paid = payments([seat.bonus for seat in game.seats.all()])
    nets = [result.net + more for result, more in zip(results, paid, strict=True)]
    return results_of([result.score for result in results], nets, rules)


def change_rules(game: Game, rules: Rules, dealer: int, red_five: int | None) -> None:
    """Count the same scores by other rules. Bonuses, and a sheet's side payments, stay."""
    seats, old = list(game.seats.all()), game.rules
    game.house_rules, game.dealer = str(rules), dealer
    if game.status != Game.Status.COUNTED:
        save_game(game)
        return
    scores = [seat.score or 0 for seat in seats]
    by_the_rules = settle(scores, old, game.red_five)
    paid = [(seat.net or 0) - result.net for seat, result in zip(seats, by_the_rules, strict=True)]
    _write(game, seats, *what_counts(scores, rules, red_five, game.ruled, paid))
    discard_review(game)


def hold_scores(game: Game, status: Game.Status) -> None:
    """Count nothing from this game while it has this status."""
    _write(game, list(game.seats.all()), {"status": status, "red_five": None, "ruled": False}, None)


def _write(
    game: Game, seats: list[Seat], fields: dict[str, Any], results: Sequence[Result] | None
) -> None:
    game.status, game.red_five, game.ruled = fields["status"], fields["red_five"], fields["ruled"]
    game.reopened = False
    for seat in seats:
        result = results[seat.position] if results else (None, None, False, False)
        seat.score, seat.net, seat.win, seat.first = result
    bulk.update(seats, [*Result._fields, "bonus", "bonus_reason"])
    save_game(game)
    results_changed(game.match.club_id, at_an_event=bool(game.match.tournament_id))


def save_game(game: Game) -> None:
    game.version += 1
    bulk.update([game])


def results_changed(club_id: UUID | None, *, at_an_event: bool = False) -> None:
    """Have the club's ratings and statistics worked out again, in the background."""
    if club_id:
        quiet = RECOUNT_AFTER_AT_AN_EVENT if at_an_event else RECOUNT_AFTER
        schedule("recount", club_id, timezone.now() + quiet)


def counting(game: Game) -> dict[str, Any] | None:
    """What counts from a game now, for the log."""
    if game.status != Game.Status.COUNTED:
        return None
    seats = Seat.objects.filter(game=game).values_list("position", "bonus", "bonus_reason", "score")
    bonuses = [Bonus(*seat[:3]) for seat in seats if seat[1]]
    return as_logged([seat[3] for seat in seats], game.red_five, game.ruled, bonuses)


def as_logged(
    scores: Sequence[int | None], red_five: int | None, ruled: bool, bonuses: Sequence[Bonus]
) -> dict[str, Any]:
    """Without bonuses, it equals what was logged before there were any."""
    result = {"scores": list(scores), "red_five": red_five, "ruled": ruled}
    return result | ({"bonuses": sorted(map(list, bonuses))} if bonuses else {})


def logged_bonuses(result: dict[str, Any] | None) -> list[Bonus]:
    return [Bonus(*bonus) for bonus in (result or {}).get("bonuses", ())]


@prepared
def _players(game_id: UUID) -> QuerySet[Seat, UUID | None]:
    return Seat.objects.filter(game=game_id).values_list("member__player", flat=True)


def record_game(by: Actor, game: Game, action: Action, reason: str = "", **details: object) -> None:
    """Log a change to a game, with who sat in it so that lists by seat can be read."""
    details |= {"game": game.pk, "number": game.number, "players": _players(game.pk)}
    record(by, game.match, action, reason, **details)
    if (event := game.match.tournament) and event.is_night:
        schedule("night", event.pk)  # its table may be done


def replace_scores(
    by: Actor,
    game: Game,
    scores: Sequence[int],
    red_five: int | None,
    *,
    reason: str = "",
    ruled: bool = False,
    bonuses: Sequence[Bonus] | None = None,
) -> None:
    """The caller holds the lock."""
    check_bounds(Change, reason=reason)
    if game.removed_at:
        raise Conflict(_("This game was removed."))
    before = counting(game)
    game.settled = by.runs(game.match)
    ruled = ruled or (game.ruled and sum(scores) != game.rules.total(len(scores)))
    require_possible(game, scores, red_five, ruled=ruled)
    require_bonuses(game, bonuses)
    write_scores(game, scores, red_five, ruled=ruled, bonuses=bonuses)
    action = Action.GAME_CORRECTED if before else Action.GAME_SETTLED
    record_game(by, game, action, reason, before=before, after=counting(game))


@service(needs=MANAGE)
def undo_correction(*, by: Actor, game: Game, correction: Change) -> None:
    lock_game(game)
    before, after = correction.details["before"], correction.details["after"]
    if counting(game) != after:
        raise Conflict(_("This game was changed again since then."))
    scores, red_five, ruled = before["scores"], before["red_five"], before["ruled"]
    require_possible(game, scores, red_five, ruled=ruled)
    write_scores(game, scores, red_five, ruled=ruled, bonuses=logged_bonuses(before))
    record_game(by, game, Action.CORRECTION_UNDONE, before=after, after=before)


@service(needs=MANAGE)
def remove_game(*, by: Actor, game: Game, seen_version: int, reason: str = "") -> None:
    """Mark a game as removed. At a tournament's table it can then be played again."""
    lock_game(game, seen_version)
    if would_be_dealt_again(game):
        raise Refused(
            _(
                "This table would be dealt the same cards again. Correct the scores, or remove"
                " the game once the round is closed."
            )
        )
    if game.match.online:  # its players get time to read of it, and then a new deal
        BrowserTable.objects.filter(match=game.match).update(moved_at=timezone.now())
        schedule("table-turn", game.match_id)
    game.removed_at = timezone.now()
    save_game(game)
    results_changed(game.match.club_id)
    record_game(by, game, Action.GAME_REMOVED, reason, before=counting(game))


@service(needs=MANAGE)
def restore_game(*, by: Actor, game: Game) -> None:
    lock_game(game)
    if not game.removed_at:
        return
    rounds = Round.objects.filter(tables__match=game.match)
    if rounds.exclude(removed_at=None, tournament__removed_at=None).exists():
        raise Refused(_("This game’s round was removed. Put the round back first."))
    scorecard = Scorecard(game.match)
    is_taken, match = scorecard.game(game.number), game.match
    if is_taken and match.tournament_id:
        raise Refused(_("This game has been played again. Remove that one first."))
    if match.ends_on == "games" and len(scorecard.games) >= match.target:
        raise Refused(_("The match has all its games. Remove another one first."))
    if is_taken:  # make room, keeping the order of play
        taken = {other.number for other in scorecard.games}
        gap = next(number for number in count(game.number) if number not in taken)
        if match.ends_on == "games" and gap > match.target:
            game.number = gap = next(number for number in count(1) if number not in taken)
        for later in reversed(scorecard.games):
            if game.number <= later.number < gap:
                later.number += 1
                save_game(later)
        if gap > max(taken):
            match.seated_from += 1
            match.save(update_fields=["seated_from"])
    game.removed_at = None
    save_game(game)
    results_changed(game.match.club_id)
    record_game(by, game, Action.GAME_RESTORED, after=counting(game))
