import io
from datetime import UTC, datetime

import pytest
from openpyxl import load_workbook

from tracker.sheets.writing import to_csv, to_xlsx, unguard

FORMULAS = ["=1+1", "+Al", "-Al", "@Al", " =1", "'=1", "＝1"]


def test_csv_starts_with_the_bom_that_excel_needs():
    assert to_csv(["Player"], [["美玲"]]) == "\ufeffPlayer\r\n美玲\r\n".encode()


@pytest.mark.parametrize("name", FORMULAS)
def test_csv_guards_formulas_and_leaves_negative_numbers(name):
    line = to_csv(["Player", "Net"], [[name, -12]]).decode().splitlines()[1]
    assert line == f"'{name},-12"
    assert unguard(f"'{name}") == name


def test_an_apostrophe_that_guards_nothing_is_kept():
    assert unguard("'t Hart") == "'t Hart"


@pytest.mark.parametrize("name", [*FORMULAS, "#N/A", "007"])
def test_xlsx_keeps_text_as_text_and_numbers_as_numbers(name):
    book = load_workbook(io.BytesIO(to_xlsx({"Standings": (["Player", "Net"], [[name, -12]])})))
    assert [(cell.value, cell.data_type) for cell in book.active[2]] == [(name, "s"), (-12, "n")]


def test_xlsx_takes_any_title_text_and_time():
    table = (["A", "B"], [["bell\x07", datetime(2025, 3, 1, 19, 30, tzinfo=UTC)]])
    book = load_workbook(io.BytesIO(to_xlsx({"a/b": table, "A:B": table, "x" * 40: table})))
    assert book.sheetnames == ["a b", "A B 2", "x" * 31]
    assert [str(cell.value) for cell in book.active[2]] == ["bell", "2025-03-01 19:30:00"]
