"""Putting entrants in teams, and the teams' title."""

from collections import defaultdict
from collections.abc import Mapping
from uuid import UUID

from django.utils.translation import gettext as _

from tracker.models import Action, Entrant, Tournament
from tracker.selectors.teams import Teams, teams_among
from tracker.selectors.tournaments.people import Person
from tracker.selectors.tournaments.schedule import Schedule
from tracker.services.rights import ORGANISE, Actor
from tracker.services.writes import Conflict, Refused, check_bounds, lock, record, service
from tracker.support.names import clean_name, search_key


@service(needs=ORGANISE)
def set_teams(*, by: Actor, tournament: Tournament, teams: Mapping[UUID, str]) -> None:
    """Give these players these teams, or with "" none. Draws and titles stay as they were made.

    A name that differs from another team's only in case, accents or script is that team's.
    """
    lock(tournament)
    if tournament.removed_at:
        raise Conflict(_("This tournament was removed."))
    schedule = Schedule(tournament)
    wanted = {_entered(schedule, player_id): _checked(name) for player_id, name in teams.items()}
    staying = teams_among(person for person in schedule.entrants if person not in wanted)
    spellings = {_key(name): name for name in staying}
    joining: dict[str, list[Person]] = defaultdict(list)
    for person, name in wanted.items():
        if person.team != (name := spellings.setdefault(_key(name), name)):
            joining[name].append(person)
    before = teams_among(schedule.entrants)
    for name, people in joining.items():
        entrants = tournament.entrants.filter(number__in=[person.number for person in people])
        entrants.update(team=name)
        if name and name not in before and set(people) == set(before.get(people[0].team, ())):
            renamed = people[0].team
            tournament.entrants.filter(team=renamed).exclude(removed_at=None).update(team=name)
            tournament.entrants.filter(team_title=renamed).update(team_title=name)
        action = Action.TEAM_JOINED if name else Action.TEAM_LEFT
        # As the reason, because a team may be named after someone who is later forgotten.
        record(by, tournament, action, name, players=[person.id for person in people])


def _key(name: str) -> str:
    return search_key(name).rstrip(".。") or name


def _entered(schedule: Schedule, player_id: UUID) -> Person:
    person = schedule.people.get(player_id)
    if person is None or not person.is_entered:
        raise Conflict(_("This player is no longer on the roster."))
    return person


def _checked(name: str) -> str:
    try:
        check_bounds(Entrant, team=(name := clean_name(name)))
    except Refused as refusal:
        words = {"team": name[:20] + "…", "reason": refusal}
        raise Refused(_("The team “%(team)s”: %(reason)s") % words, "team") from None
    return name


def declare_team_title(teams: Teams) -> None:
    """The caller is finishing the tournament, and holds its lock."""
    for title in teams.leaders:
        members = [person.number for person in title.members]
        teams.tournament.entrants.filter(number__in=members).update(team_title=title.name)
