"""An entry that was typed before the organiser changed its table's seats."""

from django.utils.translation import gettext as _

from tracker.models import Member, Player
from tracker.selectors.matches import Lineup, Scorecard
from tracker.services.entries import closed_because
from tracker.services.rights import Actor
from tracker.views.pad.score_forms import ScoresForm

LONGEST_POSITION, LONGEST_SCORE_SHOWN = 4, 20  # characters


def members_sent(seating: str, scorecard: Scorecard) -> tuple[Member, ...]:
    """A tournament's table forgets whoever was replaced before they played.

    An unsaved member holds their place, so that the entry is not taken for a smaller table's.
    """
    known = {str(member.position): member for member in scorecard.members}
    members = []
    for position in dict.fromkeys(seating.split()):
        is_position = position.isdecimal() and len(position) <= LONGEST_POSITION
        if position in known:
            members.append(known[position])
        elif is_position and scorecard.match.tournament_id:
            members.append(Member(position=int(position), player=Player(name="?")))
    return tuple(members)


def new_lineup(by: Actor, scorecard: Scorecard, number: int, seen: Lineup) -> Lineup | None:
    """A tournament game's, if it is not the one that was seen and the game can still be entered."""
    match = scorecard.match
    if not match.tournament_id:
        return None
    is_wanted = scorecard.game(number) or scorecard.has_room_for(number)
    if not is_wanted or closed_because(by, match):
        return None
    lineup = scorecard.lineup(number)
    return lineup if lineup.members != seen.members else None


def reseated(sent: ScoresForm, lineup: Lineup) -> ScoresForm:
    """Each score stays with its person. A newcomer's box is empty: it may not be their game."""
    form = ScoresForm(sent.data, lineup, sent.rules)
    form.errors.clear()
    said = [_("The seats were changed meanwhile. Check the names, and save again.")]
    spare = (box.data for box in sent.score_fields() if box.name not in form.fields)
    if scores := _(", ").join(score[:LONGEST_SCORE_SHOWN] for score in spare if score):
        message = _(
            "You typed %(scores)s for someone who no longer sits here. If they played this game,"
            " see the organiser."
        )
        said.append(message % {"scores": scores})
    form.add_error(None, " ".join(said))
    return form
