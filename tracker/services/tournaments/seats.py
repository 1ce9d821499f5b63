"""Putting other people in seats that were drawn: swaps and substitutes."""

from collections.abc import Iterable
from uuid import UUID

from django.utils.translation import gettext as _

from tracker.models import (
    Action,
    Depth,
    Entrant,
    Game,
    Link,
    Member,
    Player,
    Round,
    Seat,
    Tournament,
)
from tracker.models.tournaments import Printout
from tracker.selectors.tournaments.draws import numbers
from tracker.selectors.tournaments.people import Person
from tracker.selectors.tournaments.schedule import Schedule
from tracker.selectors.tournaments.standings import Standings
from tracker.selectors.tournaments.steps import next_step
from tracker.services.games import results_changed, save_game
from tracker.services.links import link_for
from tracker.services.players import find_or_add
from tracker.services.rights import ORGANISE, Actor
from tracker.services.roster import enter
from tracker.services.tournaments.draws import fit_coming_rounds
from tracker.services.tournaments.layout import Layout, describe_moves, reseating
from tracker.services.tournaments.leaving import return_to_table
from tracker.services.tournaments.running import (
    lock_round,
    lock_running,
    require_rounds,
    wake_tables,
)
from tracker.services.writes import Conflict, Refused, lock, record, service


@service(needs=ORGANISE)
def swap(
    *,
    by: Actor,
    round: Round,
    one: UUID,
    other: UUID,
    all_along: bool | None = None,
    uneven: bool = False,
) -> None:
    """Exchange two players' seats in one round. A score stays with whoever made it.

    ``all_along`` says whether they were already in each other's places for the games entered.
    It must be given where that decides whose those scores are. ``uneven`` accepts that one of
    them then plays more games than the round has.
    """
    schedule = lock_round(round)
    first, second = (_require_seat(schedule, round, player_id) for player_id in (one, other))
    if first == second:
        raise Refused(_("Choose two different players."))
    moves = []
    if round.started_at:
        if all_along is False and not uneven:
            _require_even_games(first, second)
        _swap_in_play(first, second, all_along)
        results_changed(schedule.tournament.club_id)
    else:
        moves = _swap_in_draw(schedule, round, first, second)
    details = {"players": [one, other], "all_along": all_along, "moves": moves}
    record(by, schedule.tournament, Action.PLAYERS_SWAPPED, "", number=round.number, **details)
    wake_tables(pk__in=[first.match_id, second.match_id])


def _seat_of(schedule: Schedule, round: Round, player_id: UUID) -> Member | None:
    """The seat in which someone sits, or in which a substitute sits for them."""
    person = schedule.people.get(player_id)
    for table in schedule.tables(round):
        for sitter in table.sitters:
            if person and person in (sitter.person, sitter.credited):
                members = Member.objects.select_related("match")
                return members.get(match=table.match_id, position=sitter.position)
    return None


def _require_seat(schedule: Schedule, round: Round, player_id: UUID) -> Member:
    if member := _seat_of(schedule, round, player_id):
        return member
    raise Conflict(_("That player has no seat in round %(number)d.") % {"number": round.number})


def _swap_in_draw(
    schedule: Schedule, round: Round, first: Member, second: Member
) -> list[list[object]]:
    holders = [schedule.people[m.credited_id or m.player_id or m.pk] for m in (first, second)]
    for person in holders if first.match_id != second.match_id else ():
        if person.entrant and person.entrant.pinned_table:
            raise Refused(_("%(name)s is pinned to a table. Unpin them first.") % {"name": person})
    one, other = (person.number or 0 for person in holders)
    return _replace_in_draw(schedule, [round], {one: other, other: one})


def _replace_in_draw(
    schedule: Schedule, rounds: list[Round], changes: dict[int, int]
) -> list[list[object]]:
    def work() -> tuple[Layout, list[list[object]]]:
        before = numbers(schedule, rounds)
        after = [[[changes.get(n, n) for n in table] for table in tables] for tables in before]
        return Layout(schedule, rounds, after), describe_moves(schedule, rounds, before, after)

    layout, moves = reseating(schedule, work)
    layout.store()
    return moves


def _replace_in_coming(tournament: Tournament, changes: dict[int, int]) -> list[list[object]]:
    schedule = Schedule(tournament)
    moves = _replace_in_draw(schedule, schedule.coming, changes)
    wake_tables(table__round__in=schedule.coming[:1])
    return moves


def _require_even_games(first: Member, second: Member) -> None:
    one, other = (member.match.games.kept().count() for member in (first, second))
    if one != other:
        words = {
            "one": first.name,
            "other": second.name,
            "ones": one + second.match.target - other,
            "others": other + first.match.target - one,
        }
        message = _("Games in this round would then be: %(one)s %(ones)d, %(other)s %(others)d.")
        raise Refused(message % words, "uneven")


def _swap_in_play(first: Member, second: Member, all_along: bool | None) -> None:
    if first.match.online or second.match.online:
        raise Refused(_("The cards have been dealt at an online table, so its players stay."))
    games = Game.objects.filter(match__in=[first.match_id, second.match_id])
    entered = games.filter(removed_at=None).exists()
    same_table = first.match_id == second.match_id
    if all_along is None and entered and not same_table:
        raise Refused(_("Scores have been entered here. Say who played them."), "all_along")
    moving = list(games) if entered and all_along is not False else []
    if moving and Member.objects.filter(match__in=games.values("match"), seat=None).exists():
        raise Refused(
            _("Players have changed at this table before. Swap them from the next game on."),
            "all_along",
        )
    if same_table:
        for game in moving:
            _exchange_seats(game, first, second)
        first.seat, second.seat = second.seat, first.seat
        Member.objects.bulk_update([first, second], ["seat"])
        return
    for old, new in ((first, second), (second, first)):
        _hand_over(old, new.player_id, new.credited_id, moving)


def _exchange_seats(game: Game, first: Member, second: Member) -> None:
    """Totals and piles were entered by name, so they follow it. Plays belong to the seat."""
    one, other = (game.seats.get(member=member) for member in (first, second))
    fields = ["member_id", "credited_id"]
    if game.depth != Depth.PLAYS:
        fields += ["score", "net", "win", "first"]
        to = {one.position: other.position, other.position: one.position}
        game.piles = [game.piles[to.get(seat, seat)] for seat in range(len(game.piles))]
        if game.red_five is not None:
            game.red_five = to.get(game.red_five, game.red_five)
        for report in game.reports.all():
            report.scores = [report.scores[to.get(s, s)] for s in range(len(report.scores))]
            if report.red_five is not None:
                report.red_five = to.get(report.red_five, report.red_five)
            report.save()
    for seat, source in ((one, other), (other, one)):
        Seat.objects.filter(pk=seat.pk).update(**{name: getattr(source, name) for name in fields})
    save_game(game)


def _hand_over(
    old: Member, player_id: UUID | None, credited_id: UUID | None, games: Iterable[Game] = ()
) -> None:
    """Give a member's seat to somebody else: in the games to come, and in these."""
    members = Member.objects.filter(match=old.match_id)
    position = max(members.values_list("position", flat=True)) + 1
    members.filter(pk=old.pk).update(seat=None)
    new, _is_new = members.update_or_create(
        match_id=old.match_id,
        player_id=player_id,
        defaults={"seat": old.seat, "left_seat": None, "credited_id": credited_id},
        create_defaults={"seat": old.seat, "credited_id": credited_id, "position": position},
    )
    for game in games:
        if game.seats.filter(member=old).update(member=new, credited=credited_id or player_id):
            save_game(game)
    members.filter(pk=old.pk, seat=None, seats=None).delete()


@service(needs=ORGANISE)
def substitute(
    *,
    by: Actor,
    entrant: Entrant,
    stand_in: str | Player,
    own_credit: bool,
    for_good: bool,
    slips_typed: bool = False,
) -> None:
    """Seat somebody in an entrant's place, in the open round and perhaps ``for_good``.

    Their games count for the entrant, or with ``own_credit`` for themselves. That holds for every
    game that is entered from now on, so where slips were printed it needs ``slips_typed``.
    """
    tournament = entrant.tournament
    require_rounds(tournament)
    lock(tournament.club)
    lock_running(tournament)
    [player] = find_or_add(tournament.club, [stand_in])
    _require_free(Standings(tournament), player)
    return_to_table(by=by, entrant=entrant)
    if own_credit:
        enter(by=by, tournament=tournament, people=[player], present=False)
        tournament.entrants.filter(player=player, team="").update(team=entrant.team)
    link_for(Link.Role.PLAYER, tournament=tournament, player=player)
    schedule = Schedule(tournament)
    absent = schedule.people[entrant.player_id]
    if own_credit and absent.is_present and not schedule.has_a_seat(absent):
        advice = _(
            "%(name)s has no seat to give away now. Draw the next stage first, or"
            " let the games count for them."
        )
        raise Refused(advice % {"name": absent}, "own_credit")
    if own_credit and not slips_typed:
        _require_no_slips_out(schedule, absent)
    credited_id = None if own_credit else entrant.player_id
    if not _reseat(schedule, absent, player.pk, credited_id) and not for_good:
        raise Refused(
            _("%(name)s is not at a table with real cards now. Choose the rest of the event.")
            % {"name": absent},
            "for_good",
        )
    moves = []
    if for_good:
        moves = _replace_for_good(by, schedule, absent, player, own_credit)
    details = {"player": absent.id, "stand_in": player.pk, "own_credit": own_credit}
    record(by, tournament, Action.SUBSTITUTED, "", for_good=for_good, moves=moves, **details)


def _require_free(standings: Standings, player: Player) -> None:
    """Someone who is out of the event may stand in."""
    schedule = standings.schedule
    person, going_on = schedule.people.get(player.pk), next_step(standings)
    in_the_cut = [
        *going_on.people,
        *(going_on.tie.through + going_on.tie.tied if going_on.tie else ()),
    ]
    if person and (
        schedule.has_a_seat(person) or person in [*in_the_cut, *schedule.substitutes.values()]
    ):
        raise Refused(_("%(name)s is already playing.") % {"name": player.name}, "stand_in")


def _require_no_slips_out(schedule: Schedule, person: Person) -> None:
    round = schedule.open_round
    for table in schedule.tables(round) if round else ():
        where = {"round_number": table.round.number, "number": table.number}
        printed = schedule.tournament.printouts.filter(kind=Printout.Kind.SLIPS, **where)
        if person in table.contenders and table.done < table.target and printed.exists():
            message = _(
                "Table %(table)d has %(done)d of its games entered. If %(name)s played more, type"
                " those slips first, or the substitute gets those scores."
            )
            words = {"table": table.number, "done": table.done, "name": person}
            raise Refused(message % words, "slips_typed")


def _reseat(schedule: Schedule, person: Person, player_id: UUID, credited_id: UUID | None) -> bool:
    """From the next game of the open round. A browser table has a bot stand in instead."""
    member = _seat_of(schedule, schedule.open_round, person.id) if schedule.open_round else None
    if member is None or member.match.online:
        return False
    _hand_over(member, player_id, credited_id)
    wake_tables(pk=member.match_id)
    return True


def _replace_for_good(
    by: Actor, schedule: Schedule, absent: Person, player: Player, own_credit: bool
) -> list[list[object]]:
    entrants = schedule.tournament.entrants
    leaving = entrants.filter(number=absent.number or 0)
    if not absent.is_present:  # marked as gone before the substitute was found
        leaving.update(present=True)
        fit_coming_rounds(by, schedule.tournament)
        schedule = Schedule(schedule.tournament)
    if not own_credit:
        leaving.update(substitute=player)
        return _replace_in_coming(schedule.tournament, {})
    number = schedule.people[player.pk].number or 0
    leaving.update(present=False, substitute=None)
    entrants.filter(number=number).update(present=True)
    return _replace_in_coming(schedule.tournament, {absent.number or 0: number})


@service(needs=ORGANISE)
def end_substitution(*, by: Actor, entrant: Entrant) -> None:
    """The entrant is back in their own seat, from the next game."""
    tournament = entrant.tournament
    schedule = lock_running(tournament)
    _reseat(schedule, schedule.people[entrant.player_id], entrant.player_id, None)
    tournament.entrants.filter(pk=entrant.pk).update(substitute=None)
    _replace_in_coming(schedule.tournament, {})
    record(by, tournament, Action.SUBSTITUTION_ENDED, player=entrant.player_id)
