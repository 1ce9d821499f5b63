"""Keeps the catalogues in step with the source. Finding the strings needs GNU gettext.

With ``--check`` it changes nothing, and fails if a string is untranslated or no longer used.
"""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import polib

from tests.support.servers import ROOT

CATALOGUES = sorted((ROOT / "tracker/locale").glob("*/LC_MESSAGES/django.po"))


def strings_in_the_source():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for part in ("tracker", "templates"):
            ignored = shutil.ignore_patterns("locale", "static", "__pycache__")
            shutil.copytree(ROOT / part, folder / part, ignore=ignored)
        (folder / "locale").mkdir()
        command = [
            sys.executable,
            "-m",
            "django",
            "makemessages",
            "-l",
            "en",
            "--add-location=file",
        ]
        subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
        return polib.pofile(folder / "locale/en/LC_MESSAGES/django.po")


def merged(path, source):
    """The catalogue with exactly the source's strings, keeping the translations that it has."""
    old, new = polib.pofile(path), polib.POFile(wrapwidth=0)
    new.header, new.metadata = old.header, old.metadata
    forms = int(old.metadata["Plural-Forms"].split(";")[0].removeprefix("nplurals="))
    known = {(entry.msgctxt, entry.msgid, entry.msgid_plural): entry for entry in old}
    for entry in source:
        kept = known.get((entry.msgctxt, entry.msgid, entry.msgid_plural)) or polib.POEntry(
            msgctxt=entry.msgctxt,
            msgid=entry.msgid,
            msgid_plural=entry.msgid_plural,
            msgstr_plural=dict.fromkeys(range(forms), "") if entry.msgid_plural else {},
        )
        kept.occurrences = entry.occurrences[:1]
        new.append(kept)
    unused = len(known) - sum(1 for entry in new if entry in old)
    return new, unused


def main(check):
    source, faults = strings_in_the_source(), []
    for path in CATALOGUES:
        catalogue, unused = merged(path, source)
        language = path.parents[1].name
        faults += [f"{language}: {entry.msgid!r}" for entry in catalogue if not entry.translated()]
        if not check:
            catalogue.save(path)
            catalogue.save_as_mofile(path.with_suffix(".mo"))
        elif unused:
            faults.append(f"{language}: {unused} strings are no longer used")
    if faults:
        sys.exit(
            "\n".join([*faults, "Run `make translations`, translate these, and run it again."])
        )


if __name__ == "__main__":
    main(check="--check" in sys.argv)
