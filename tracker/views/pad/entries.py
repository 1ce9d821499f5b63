"""An entry as a page or its outbox sends it, at any depth."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace

from django.forms import BaseForm
from django.http import Http404, HttpRequest, JsonResponse
from django.utils.translation import gettext as _

from tracker.engine import Rules, Unreadable
from tracker.engine.rules import PLAYER_COUNTS
from tracker.models import Game
from tracker.selectors.matches import Lineup, Scorecard
from tracker.selectors.readings import Reading
from tracker.services.entries import Choice, Content, EntryConflict, enter_result
from tracker.services.match_terms import adopt_rules
from tracker.services.rights import is_casual
from tracker.services.writes import Conflict, Refused
from tracker.views.access import Access
from tracker.views.pad.entry_state import match_state
from tracker.views.pad.new_seats import members_sent, new_lineup, reseated
from tracker.views.pad.score_forms import ScoresForm
from tracker.views.responses import posted_number

MAX_RULES_LENGTH = 200


@dataclass(frozen=True)
class Entry:
    """The game, the seats and the rules that the sender saw, which may be out of date."""

    access: Access
    number: int
    lineup: Lineup
    choice: str  # after a conflict
    version: int | None  # of the game that the conflict showed
    rules: Rules  # of that game, as they are now
    seen_rules: Rules
    reading: Reading

    @classmethod
    def sent(cls, request: HttpRequest, access: Access) -> "Entry":
        scorecard = (reading := Reading(access.match)).scorecard
        members = members_sent(request.POST.get("seating", ""), scorecard)
        number, choice = posted_number(request, "number"), request.POST.get("choice", "")
        if number is None or len(members) not in PLAYER_COUNTS:
            raise Http404
        lineup = Lineup(members, min(scorecard.lineup(number).dealer_seat, len(members) - 1))
        version = posted_number(request, "version") if choice else None
        rules = access.match.rules if choice == Choice.NEXT else scorecard.rules_of(number)
        seen = _seen_rules(request, scorecard, rules) if is_casual(access.match) else rules
        return cls(access, number, lineup, choice, version, rules, seen, reading)

    @property
    def is_begun(self) -> bool:
        """Whether something was already stored for that game."""
        return bool(self.reading.scorecard.game(self.number))

    def scores_form(self, request: HttpRequest) -> ScoresForm:
        """A new game is asked what the latest rules ask, if somebody is there to answer."""
        bonuses = int(is_casual(self.access.match))
        if self.seen_rules != self.rules and (self.is_begun or is_from_outbox(request)):
            as_seen = ScoresForm(request.POST, self.lineup, self.seen_rules, bonuses=bonuses)
            if as_seen.is_valid():
                return as_seen
        return ScoresForm(request.POST, self.lineup, self.rules, bonuses=bonuses)

    def store_under(self, form: ScoresForm) -> Game:
        """With rules that were offered, and that hold from now on."""
        return adopt_rules(
            by=self.access.by,
            match=self.access.match,
            rules=form.rules,
            number=self.number,
            content=form.content(),
            lineup=self.lineup,
        )

    def store(self, content: Content) -> Game:
        return enter_result(
            by=self.access.by,
            match=self.access.match,
            number=self.number,
            content=content,
            lineup=self.lineup,
            choice=self.choice,
            seen_version=self.version,
            seen_rules=self.seen_rules,
            reading=self.reading,
        )

    def answer(self, form: BaseForm, content: Callable[[], Content]) -> JsonResponse:
        """That it is stored, with how the match now stands; or why not, and what can be done."""
        try:
            if not form.is_valid():
                raise Refused(" ".join(str(text) for row in form.errors.values() for text in row))
            self.store(content())
        except Refused as refusal:
            return self._refusal(form, refusal)
        self.access.match.refresh_from_db()
        return JsonResponse({"stored": True, "state": match_state(Scorecard(self.access.match))})

    def _refusal(self, form: BaseForm, refusal: Refused) -> JsonResponse:
        """With ``boxes``, the scores can be mended on the phone."""
        answer = {"stored": False, "message": str(refusal), "choices": []}
        if isinstance(refusal, EntryConflict):
            answer |= {"choices": refusal.choices, "version": refusal.version}
        elif isinstance(form, ScoresForm) and form.errors:
            answer["boxes"] = _boxes(form)
        scorecard = Scorecard(self.access.match)
        if not (lineup := new_lineup(self.access.by, scorecard, self.number, self.lineup)):
            return JsonResponse(answer, status=refusal.status)
        if isinstance(form, ScoresForm):
            form = reseated(form, lineup)
            seating = " ".join(str(member.position) for member in lineup.members)
            message = form.non_field_errors()[0]
            answer |= {"message": message, "boxes": _boxes(form), "seating": seating}
        else:
            answer["message"] = _(
                "The seats were changed meanwhile. Enter this game again, or see the organiser."
            )
        return JsonResponse(answer, status=Conflict.status)


def _boxes(form: ScoresForm) -> list[tuple[str, object]]:
    return [(field.name, field.label) for field in form.score_fields()]


def _seen_rules(request: HttpRequest, scorecard: Scorecard, now: Rules) -> Rules:
    """Release 1.0's entries do not say, but no rule could change then: so, the first game's."""
    with suppress(KeyError, Unreadable):
        return Rules.parse(request.POST["rules"][:MAX_RULES_LENGTH])
    if not is_from_outbox(request):
        return now
    game = scorecard.match.games.kept().order_by("number").first()
    first = game.rules if game else now
    return first if "red_five" in request.POST else replace(first, double_red_five=0)


def is_from_outbox(request: HttpRequest) -> bool:
    return request.headers.get("Accept") == "application/json"
