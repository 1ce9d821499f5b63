import pytest

from tests.sheets.files import workbook
from tracker.engine import Unreadable
from tracker.sheets.limits import MAX_ROSTER_NAMES
from tracker.sheets.roster import read_pasted_roster, read_roster
from tracker.sheets.writing import to_csv


def names(roster):
    return [person.name for person in roster.people]


@pytest.mark.parametrize(
    "text",
    [
        "Mei\nLee, Kim\nTom\n",
        "Mei\rLee, Kim\rTom",
        'Mei\n"Lee, Kim"\n\n  Tom  ',
        "Name\nMei\nLee, Kim\nTom",
        'Name,,\nMei,,\n"Lee, Kim",,\nTom,,',
        "Players:\n1. Mei\n2. Lee, Kim\n3. Tom",
        "Players\n\nName;Paid\nMei;yes\nLee, Kim;no\nTom;no",
        "```\nMei\nLee, Kim\nTom\n```",
        "```\nName\nMei\nLee, Kim\nTom\n```",
        "Mei; Lee, Kim; Tom",
        "Mei\tLee, Kim\tTom",
        'Mei, "Lee, Kim", Tom',
        "Mei,\nLee, Kim,\nTom",
        "1. Mei\n2) Lee, Kim\n3 Tom",
        "- Mei\n• Lee, Kim\n* Tom",
        "1、Mei\n2、Lee, Kim\n3、Tom",
        '1,Mei\n2,"Lee, Kim"\n3,Tom',
        "Mei;yes\nLee, Kim;no\nTom;yes",
        "Mei\tTaipei\nLee, Kim\tSeoul\nTom\tLeeds",
        "Winter cup\n\nPaid;Player name\nyes;Mei\nno;Lee, Kim\nPaid;Player name\nno;Tom",
        "sep=;\nNo.;Name\n1;Mei\n2;Lee, Kim\n3;Tom",
        "Name;Fee\nMei;5\nLee, Kim;5\nTom;5\nTotal;15",
        "Round;Player 1;Score 1;Player 2;Score 2\n1;Mei;100;Lee, Kim;110\n2;Tom;5;Mei;205",
    ],
)
def test_names_are_read_however_they_are_listed(text):
    assert names(read_pasted_roster(text)) == ["Mei", "Lee, Kim", "Tom"]


@pytest.mark.parametrize(
    "text",
    [
        "张伟、刘丽华、陈东",
        "张伟，刘丽华，陈东",
        "张伟 刘丽华 陈东",
        "张伟, 刘丽华\n陈东",
        "姓,名\n张,伟\n刘,丽华\n陈,东",
    ],
)
def test_chinese_lists_are_split(text):
    assert names(read_pasted_roster(text)) == ["张伟", "刘丽华", "陈东"]


def test_surnames_first_on_every_line_stay_whole():
    assert names(read_pasted_roster("Lee, Kim\nPark, Min")) == ["Lee, Kim", "Park, Min"]


@pytest.mark.parametrize("header", ["Last name,First name", "Surname,Name"])
def test_first_and_last_names_are_joined(header):
    assert names(read_pasted_roster(f"{header}\nLin,Mei\n,Tom")) == ["Mei Lin", "Tom"]


def test_a_long_line_of_names_is_a_list():
    assert len(read_pasted_roster(", ".join(f"Guest {n}" for n in range(400))).people) == 400


def test_players_called_by_a_number_are_no_header():
    assert names(read_pasted_roster("Player 1\nPlayer 2")) == ["Player 1", "Player 2"]


@pytest.mark.parametrize(
    ("text", "encoding", "expected"),
    [
        ("Name;Paid\r\nZoë;yes\r\nSiân O’Neill;no\r\n", "windows-1252", ["Zoë", "Siân O’Neill"]),
        ("姓名\r\n陳美玲\r\n許淑芬\r\n", "big5", ["陳美玲", "許淑芬"]),
        ("序号,姓名\r\n1,张伟\r\n2,刘丽华\r\n", "gbk", ["张伟", "刘丽华"]),
    ],
)
def test_names_saved_by_excel_arrive_intact(text, encoding, expected):
    roster = read_roster(text.encode(encoding))
    assert (names(roster), roster.encoding) == (expected, encoding)


def test_look_alikes_are_proposed_as_one_person():
    mei, tom = read_pasted_roster("mei lin \nTom\nMei  Lin\nMei Lin").people
    assert (mei.name, tom.name) == ("Mei Lin", "Tom")
    assert [mention.row for mention in mei.mentions] == [1, 3, 4]


def test_a_workbook_is_read_from_the_worksheet_with_a_header():
    data = workbook(Notes=[["Bring cards"]], People=[[None, "Name"], [1, "Mei"], [2, "Lee, Kim"]])
    assert names(read_roster(data)) == ["Mei", "Lee, Kim"]


def test_a_workbook_needs_no_header():
    assert names(read_roster(workbook(People=[[1, "Mei"], [2, "Tom"]]))) == ["Mei", "Tom"]


def test_our_own_csv_gives_the_exact_names_back():
    written = ["=1+1", "<b>Al</b>", "'=2", 'Tom "Ace" Li', "Lee, Kim", "-Al"]
    assert names(read_roster(to_csv(["Player"], [[name] for name in written]))) == written


def test_a_name_that_is_too_long_is_reported_with_its_row():
    roster = read_pasted_roster("Mei\n" + "x" * 61)
    assert (names(roster), [problem.row for problem in roster.problems]) == (["Mei"], [2])


@pytest.mark.parametrize(
    ("text", "cause"),
    [(" \n", "No names"), ("Name\n", "No names"), ("Al\n" * (MAX_ROSTER_NAMES + 1), "at most")],
    ids=["blank", "header", "huge"],
)
def test_an_empty_or_huge_roster_is_refused(text, cause):
    with pytest.raises(Unreadable, match=cause):
        read_pasted_roster(text)


@pytest.mark.parametrize(
    "written",
    [
        [*(f"Player {letter}" for letter in "ABCDEFGHIJKLMNOPQRSTU"), "陳美玲"],
        ["Player S", "Name S.", "No M"],
        ["Mei", "Tom", "Ana", "Bo", "Nome", "Jo"],
    ],
)
def test_a_name_that_looks_like_a_heading_is_somebody(written):
    assert names(read_pasted_roster("\n".join(written))) == written
    assert names(read_roster(workbook(People=[[name] for name in written]))) == written


def test_a_role_beside_each_name_is_no_header():
    assert names(read_pasted_roster("Mei\tPlayer\nTom\tPlayer")) == ["Mei", "Tom"]


@pytest.mark.parametrize("text", ["Players: Mei, Tom & Ana", "Mei, Tom, and Ana", "Mei; Tom & Ana"])
def test_a_list_may_end_with_and(text):
    assert names(read_pasted_roster(text)) == ["Mei", "Tom", "Ana"]


@pytest.mark.parametrize(
    "text",
    [
        "Bo\nPlayers:\nMei\nTom",
        "Bo,yes\nName,Paid\nMei,yes\nTom,no",
        "Name,Note\nMei,\n,Bo\nTom,",
        "Mei\tBo\nTom\tJo",
        "Mei\n# Bo\nTom",
    ],
)
def test_whatever_is_left_out_is_said(text):
    roster = read_pasted_roster(text)
    assert names(roster) == ["Mei", "Tom"]
    assert ["“Bo" in str(problem).replace("# ", "") for problem in roster.problems] == [True]


def test_other_worksheets_are_named():
    roster = read_roster(workbook(Friday=[["Mei"]], Sunday=[["Tom"]], Empty=[]))
    assert (names(roster), [problem.sheet for problem in roster.problems]) == (["Mei"], ["Sunday"])
