"""Keeps the catalogues in step with the source. Finding the strings needs GNU gettext.

With ``--check`` it changes nothing, and fails if a string is untranslated or no longer used.
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import django
import polib
from django.utils.translation import to_locale

from tests.support.servers import ROOT
from tracker.settings import LANGUAGE_CODE, LANGUAGES

TRANSLATED = [code for code, _name in LANGUAGES if code != LANGUAGE_CODE]


def catalogue_path(language, package=ROOT / "tracker"):
    return package / "locale" / to_locale(language) / "LC_MESSAGES/django.po"


def strings_in_the_source():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for part in ("tracker", "templates"):
            ignored = shutil.ignore_patterns("locale", "static", "__pycache__")
            shutil.copytree(ROOT / part, folder / part, ignore=ignored)
        (folder / "locale").mkdir()
        command = [sys.executable, "-m", "django", "makemessages", "--locale", LANGUAGE_CODE]
        subprocess.run(
            [*command, "--add-location=file"], cwd=folder, check=True, stdout=subprocess.DEVNULL
        )
        return polib.pofile(catalogue_path(LANGUAGE_CODE, folder))


def catalogue_of(language):
    """A new language starts empty, with the plural forms that Django has for it."""
    if catalogue_path(language).exists():
        return polib.pofile(catalogue_path(language))
    djangos = polib.pofile(catalogue_path(language, Path(django.__file__).parent / "conf"))
    catalogue = polib.POFile()
    shared = ("Language", "Content-Type", "Plural-Forms")
    catalogue.metadata = {field: djangos.metadata[field] for field in shared}
    return catalogue


def key(entry):
    return entry.msgctxt, entry.msgid, entry.msgid_plural


def merged(old, source):
    """The catalogue with exactly the source's strings, keeping the translations that it has."""
    new = polib.POFile(wrapwidth=0)
    new.header, new.metadata = old.header, old.metadata
    forms = int(old.metadata["Plural-Forms"].split(";")[0].removeprefix("nplurals="))
    known = {key(entry): entry for entry in old}
    for entry in source:
        kept = known.get(key(entry)) or polib.POEntry(
            msgctxt=entry.msgctxt,
            msgid=entry.msgid,
            msgid_plural=entry.msgid_plural,
            msgstr_plural=dict.fromkeys(range(forms), "") if entry.msgid_plural else {},
        )
        kept.occurrences = entry.occurrences[:1]
        new.append(kept)
    return new


def faults(catalogue, source):
    wanted = {key(entry) for entry in source}
    for entry in merged(catalogue, source):
        if not entry.translated():
            yield f"untranslated: {entry.msgid!r}"
    for entry in catalogue:
        if key(entry) not in wanted:
            yield f"no longer used: {entry.msgid!r}"


def main(check):
    source, found = strings_in_the_source(), []
    for language in TRANSLATED:
        catalogue, path = catalogue_of(language), catalogue_path(language)
        if not check:
            catalogue = merged(catalogue, source)
            path.parent.mkdir(parents=True, exist_ok=True)
            catalogue.save(path)
            catalogue.save_as_mofile(path.with_suffix(".mo"))
        found += [f"{language}, {fault}" for fault in faults(catalogue, source)]
    if found:
        advice = "Run `make translations`, fill in the empty strings, and run it again."
        sys.exit("\n".join([*found, advice]))


if __name__ == "__main__":
    main(check="--check" in sys.argv)
