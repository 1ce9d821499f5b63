"""What people ask of a running table: the next game, a stand-in, the pace, a pause."""

from django.utils.translation import gettext as _

from tracker.models import Match, Member
from tracker.selectors.play import Sitting
from tracker.services.limits import spend_allowance
from tracker.services.matches import finish_match
from tracker.services.play.flow import carry_on, deal_next, locked, require_running, restart_wait
from tracker.services.writes import Actor, Conflict, Refused, record, service

GAMES_AN_ALLOWANCE = 20  # so that one open-ended match cannot grow without limit


def is_in_charge(by: Actor, sitting: Sitting) -> bool:
    """The host of a private table, or the organiser of a tournament's."""
    return bool(by.organiser or (by.player and by.player.pk == sitting.table.host_id))


def require_in_charge(by: Actor, sitting: Sitting) -> None:
    if not is_in_charge(by, sitting):
        raise Refused(_("Only the host can do that."))


def require_seated(by: Actor, sitting: Sitting) -> Member:
    if member := sitting.member(by.player):
        return member
    raise Refused(_("Only a player at this table can do that."))


@service
def ask_for_next_game(*, by: Actor, match: Match, number: int) -> None:
    """It is dealt once everyone present has asked, or a little after the first of them."""
    sitting = locked(match)
    table, member = sitting.table, require_seated(by, sitting)
    require_running(sitting)
    if sitting.in_play or number != sitting.next_number:
        return
    if not table.ready and not match.tournament_id:
        if number % GAMES_AN_ALLOWANCE == 0:
            spend_allowance(by)
        restart_wait(sitting)
    table.ready = sorted({*table.ready, member.position})
    table.away = sorted({*table.away} - {member.position})
    if all(person.position in table.ready + table.away for person in sitting.people):
        sitting = deal_next(sitting)
    carry_on(sitting)


def may_call_stand_in(by: Actor, sitting: Sitting, member: Member) -> bool:
    asker = sitting.member(by.player)
    if asker == member or is_in_charge(by, sitting):
        return True
    return bool(asker) and not sitting.match.tournament_id and sitting.keeps_others_waiting(member)


@service
def set_stand_in(*, by: Actor, match: Match, member: Member, away: bool) -> None:
    """Have a bot play for someone, or give them their turns back."""
    sitting = locked(match)
    if sitting.game is None or member not in sitting.people:
        raise Conflict(_("That person is not playing at this table."))
    if not may_call_stand_in(by, sitting, member):
        raise Refused(_("You can call in a bot once they have kept the table waiting a minute."))
    if away == sitting.is_away(member):
        return
    sitting.table.away = sorted({*sitting.table.away} ^ {member.position})
    if member == sitting.to_play:
        restart_wait(sitting)
    carry_on(sitting)


@service
def come_back(*, by: Actor, match: Match) -> None:
    set_stand_in(by=by, match=match, member=require_seated(by, locked(match)), away=False)


@service
def set_pace(*, by: Actor, match: Match, quick: bool) -> None:
    sitting = locked(match)
    require_seated(by, sitting)
    sitting.table.quick = quick
    carry_on(sitting)


@service
def set_clock(*, by: Actor, match: Match, seconds: int) -> None:
    sitting = locked(match)
    require_in_charge(by, sitting)
    sitting.table.clock = seconds
    restart_wait(sitting)
    carry_on(sitting)


@service
def set_paused(*, by: Actor, match: Match, paused: bool) -> None:
    """While it is paused nobody plays. The turn's clock starts afresh afterwards."""
    sitting = locked(match)
    require_in_charge(by, sitting)
    if paused != sitting.table.paused:
        sitting.table.paused = paused
        restart_wait(sitting)
        carry_on(sitting)
        record(by, match, "table-paused" if paused else "table-resumed")


@service
def end_match(*, by: Actor, match: Match) -> None:
    """End a private table's match between two games."""
    sitting = locked(match)
    require_in_charge(by, sitting)
    if sitting.in_play or match.tournament_id:
        raise Conflict(_("A game is under way. Finish it first."))
    finish_match(by=by, match=match)
