"""The forms of a browser table."""

from django import forms
from django.utils.translation import gettext_lazy as _

from tracker.engine import Play, Unreadable, cards
from tracker.engine.rules import PLAYER_COUNTS
from tracker.models.online import Level
from tracker.views.forms import MatchOptionsForm, NameField

CLOCKS = [
    (0, _("No clock")),
    (15, _("15 seconds")),
    (30, _("30 seconds")),
    (60, _("1 minute")),
    (120, _("2 minutes")),
]


class NameForm(forms.Form):
    name = NameField(label=_("Your name"))


class ClockForm(forms.Form):
    clock = forms.TypedChoiceField(
        label=_("Time for a turn"),
        help_text=_("When it runs out, the server makes a sensible play."),
        choices=CLOCKS,
        coerce=int,
        required=False,
    )

    def clean_clock(self) -> int:
        return self.cleaned_data["clock"] or 0


class TableForm(NameForm, ClockForm, MatchOptionsForm):
    size = forms.TypedChoiceField(
        label=_("Seats"),
        choices=[(count, count) for count in PLAYER_COUNTS],
        coerce=int,
        initial=max(PLAYER_COUNTS),
        widget=forms.RadioSelect,
    )
    level = forms.ChoiceField(
        label=_("Bots for the empty seats"),
        choices=Level.choices,
        initial=Level.NORMAL,
        widget=forms.RadioSelect,
    )


class PlayForm(forms.Form):
    """``play`` is a card and then what it captures; ``made`` counts the plays seen so far."""

    game = forms.UUIDField()
    made = forms.IntegerField(min_value=0)
    play = forms.CharField(max_length=20)

    def clean_play(self) -> Play:
        try:
            card, *captures = cards(self.cleaned_data["play"])
        except Unreadable as error:
            raise forms.ValidationError(str(error)) from None
        return Play(card, tuple(captures))

    def first_error(self) -> str:
        name, errors = next(iter(self.errors.items()))
        return f"{name}: {errors[0]}"


class NextGameForm(forms.Form):
    number = forms.IntegerField()
