"""Names that were typed or uploaded, and their preview.

Nothing is stored meanwhile: the preview's form carries the text or the file itself.
"""

import base64
from collections.abc import Callable
from functools import partial
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.translation import gettext_lazy as _

from tracker.engine import Unreadable
from tracker.services.roster import MAX_ENTRANTS
from tracker.services.writes import Refused
from tracker.sheets.decoding import ENCODINGS, encoding_warning
from tracker.sheets.limits import MEGABYTE
from tracker.sheets.roster import Candidate, Roster, read_pasted_roster, read_roster
from tracker.support.django_workers import sheets
from tracker.views.responses import page, posted, refusals
from tracker.views.roster.proposals import Proposal, Proposer

MAX_FILE_MEGABYTES = 2
SHORT_LIST_BYTES = 64_000  # 2,000 names, which are read sooner than a process starts


def _read(names: bytes | str, encoding: str | None) -> Roster:
    read = partial(_read_in, translation.get_language(), names, encoding)
    return sheets(read) if len(names) > SHORT_LIST_BYTES else read()


def _read_in(language: str, names: bytes | str, encoding: str | None) -> Roster:
    with translation.override(language):
        return read_pasted_roster(names) if isinstance(names, str) else read_roster(names, encoding)


class NamesForm(forms.Form):
    names = forms.CharField(
        label=_("Type or paste names"),
        help_text=_("One on each line, or a sign-up list copied from your group chat."),
        required=False,
        max_length=500_000,
        widget=forms.Textarea({"rows": 4, "autocapitalize": "words", "spellcheck": "false"}),
    )
    file = forms.FileField(
        label=_("A list in a spreadsheet or text file"),
        required=False,
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,.xlsx,.xls,.ods"}),
    )
    more = forms.CharField(
        label=_("Guests, and anyone who is missing"),
        help_text=_("One on each line."),
        required=False,
        max_length=10_000,
        widget=forms.Textarea({"rows": 2, "autocapitalize": "words", "spellcheck": "false"}),
    )
    held = forms.CharField(required=False, widget=forms.HiddenInput)
    encoding = forms.CharField(
        label=_("Do the names look wrong? Try another encoding"),
        widget=forms.Select(choices=[("", _("Work it out")), *ENCODINGS.items()]),
        required=False,
    )

    content = b""
    roster: Roster | None = None

    def clean(self) -> None:
        if self.errors:
            return
        typed = self.cleaned_data
        self.content = self._file_content()
        try:
            roster = _read(self.content or typed["names"], typed["encoding"] or None)
        except Unreadable as error:
            raise forms.ValidationError(str(error)) from None
        if len(roster.people) > MAX_ENTRANTS:
            too_many = _("That is %(count)d names. A tournament holds at most %(most)d players.")
            counts = {"count": len(roster.people), "most": MAX_ENTRANTS}
            raise forms.ValidationError(too_many, params=counts)
        self.roster = roster

    def _file_content(self) -> bytes:
        if upload := self.cleaned_data["file"]:
            if upload.size > MAX_FILE_MEGABYTES * MEGABYTE:
                too_large = _("The file is larger than %(most)d MB. Save only the names in it.")
                raise forms.ValidationError(too_large, params={"most": MAX_FILE_MEGABYTES})
            return bytes(upload.read())
        try:
            return base64.urlsafe_b64decode(self.cleaned_data["held"])
        except ValueError:
            raise forms.ValidationError(_("Please choose the file again.")) from None

    def more_people(self) -> list[Candidate]:
        try:
            more = read_pasted_roster(typed) if (typed := self.cleaned_data["more"]) else None
        except Unreadable as error:
            raise Refused(error, "more") from None
        if more and more.problems:
            raise Refused(more.problems[0], "more")
        return more.people if more else []

    def read_as(self) -> str:
        return encoding_warning(self.roster.encoding) if self.roster else ""

    def content_to_hold(self) -> str:
        return base64.urlsafe_b64encode(self.content).decode()


def names_page(
    request: HttpRequest,
    template: str,
    context: dict[str, Any],
    proposer: Proposer,
    store: Callable[[list[Proposal]], HttpResponse],
) -> HttpResponse:
    """Ask for names, then ask who they are, then ``store`` them."""
    sent = request.POST
    form = NamesForm(posted(request), request.FILES or None)
    context = context | {"form": form, "add_url": request.path}
    if not (form.is_valid() and (roster := form.roster)):
        return page(request, template, context)
    # Answers hold only for the names that were shown, which another encoding changes.
    was_shown = sent.get("shown_as") == form.cleaned_data["encoding"]
    proposals = proposer.propose(roster.people, sent if was_shown else {})
    is_one_plain_name = (
        "shown_as" not in sent
        and not (form.content or roster.problems)
        and len(proposals) == 1
        and not proposals[0].needs_a_look
    )
    if is_one_plain_name or (was_shown and "confirm" in sent):
        with refusals(request, form):
            return store(proposals + proposer.propose(form.more_people(), {}))
    context["proposals"] = sorted(proposals, key=lambda proposal: not proposal.needs_a_look)
    response = page(request, template, context | {"later": "later" in sent})
    if not form.errors:
        response.status_code = 200  # a question, not a refusal
    return response
