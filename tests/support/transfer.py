"""Sheets to import, and what a database holds."""

import gzip
import io
import json
from datetime import date

from tests.support import make
from tracker.models.imports import Import
from tracker.services.backups import everything
from tracker.services.backups.club_backup import back_up_club
from tracker.services.backups.contents import backed_up, label, rows_of
from tracker.services.imports import decisions

CUP = """\
Round,Table,Player,Score
1,1,Mei,92
1,1,Tom,58
1,1,Ana,90
1,2,Raj,110
1,2,Kim,100
2,1,Raj,80
2,1,Mei,130
2,2,Tom,100
2,2,Ana,70
2,2,Kim,70
"""

MESSY_SEASON = """\
週五撿紅點 2025;;;;

日期;輪次;桌號;姓名;分數
03/01/2025;1;1;美玲;92
;;;志豪;58
;;;淑芬;90

;2;1;志豪;100
;;;淑芬;70
;;;美玲;70
10/01/2025;1;1;淑芬;120
;;;美玲;90
07/02/2025;1;1;美玲;80
;;;志豪;80
;;;淑芬;60
;;;家豪;60
總計;;;;970
""".encode("big5")


def send(club, sheet, **choices):
    """An import, ready to be looked at."""
    by, data = make.organiser_of(club), sheet.encode() if isinstance(sheet, str) else sheet
    source = decisions.send_sheet(by=by, club=club, filename="results.csv", data=data)
    make.run_jobs("import")
    if choices:
        decisions.read_again(by=by, source=source, **choices)
        make.run_jobs("import")
    return Import.objects.get(pk=source.pk)


def start(source, names=None):
    decisions.start_import(
        by=make.organiser_of(source.club),
        source=source,
        seen_version=source.version,
        names=names or {},
        name="Cup",
        day=date(2025, 3, 14),
    )


def bring_in(club, sheet, names=None, **choices):
    source = send(club, sheet, **choices)
    start(source, names)
    make.run_jobs("import")
    return Import.objects.get(pk=source.pk)


def backup_of(club=None):
    file = io.BytesIO()
    back_up_club(club, file) if club else everything.back_up(file)
    return file.getvalue()


def lines_of(backup):
    return [json.loads(line) for line in gzip.decompress(backup).splitlines()]


def tables_of(backup):
    """Each table's rows, by column."""
    tables = {}
    for line in lines_of(backup)[1:-1]:
        if isinstance(line, dict):
            columns, rows = line["columns"], tables.setdefault(line["table"], [])
        else:
            rows.append(dict(zip(columns, line, strict=True)))
    return tables


def edited(backup, edit):
    """A well-formed backup, after ``edit(tables)``."""
    tables, lines = tables_of(backup), lines_of(backup)[:1]
    edit(tables)
    for name, rows in tables.items():
        if rows:
            lines += [{"table": name, "columns": list(rows[0])}, *([*r.values()] for r in rows)]
    return packed([*lines, {"end": sum(map(len, tables.values()))}])


def packed(lines):
    return gzip.compress("".join(json.dumps(line) + "\n" for line in lines).encode())


def stored():
    """Everything but the jobs, which come and go."""
    kinds = (model for model in backed_up() if label(model) != "tracker.job")
    return {label(model): list(rows_of(model).order_by("pk").values()) for model in kinds}
