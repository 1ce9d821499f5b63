import random

import pytest

from tracker.engine import Unreadable
from tracker.sheets.decoding import ENCODINGS, decode

EUROPEAN = [
    "Björn",
    "Inês",
    "José",
    "Zoë",
    "Müller",
    "Peña",
    "Siân",
    "O’Neill",
    "François",
    "Søren",
    "Åsa",
    "Émile",
    "João",
    "Conceição",
    "Jürgen",
    "Weiß",
    "Þóra",
    "Guðrún",
    "Niño",
    "Renée",
    "Chloé",
    "Noël",
    "Väinö",
    "Ömer",
    "Íñigo",
    "Ángel",
    "Øyvind",
    "Mårten",
    "Hélène",
    "Maëlle",
    "Gonçalo",
    "Jääskeläinen",
    "Šimon",
    "MÜLLER",
    "JOSÉ",
    "Niccolò",
    "André",
    "Ægir",
    "Éowyn",
    "Özil",
    "Çelik",
    "Bjørn",
    "Lúcia",
]
TRADITIONAL = [
    "陳美玲",
    "林志豪",
    "許淑芬",
    "黃建國",
    "王小明",
    "李大同",
    "阿嬤",
    "張三",
    "李四",
    "吳宗憲",
    "蔡佩君",
    "鄭雅文",
    "周杰",
    "阿土伯",
    "謝金燕",
    "郭台生",
    "洪秀柱",
    "曾國城",
    "邱毅",
    "廖峻",
    "賴清",
    "徐若瑄",
    "葉問",
    "蘇軾",
    "莊周",
    "呂布",
    "江蕙",
    "何潤東",
    "蕭薔",
    "羅時豐",
]
SIMPLIFIED = [
    "张伟",
    "刘丽华",
    "赵国强",
    "陈晓东",
    "王芳",
    "李娜",
    "小明",
    "老王",
    "杨洋",
    "黄渤",
    "周迅",
    "吴京",
    "徐峥",
    "孙俪",
    "马丽",
    "朱军",
    "胡歌",
    "郭靖",
    "何炅",
    "高圆圆",
    "林丹",
    "罗翔",
    "梁静",
    "谢娜",
    "宋佳",
    "唐嫣",
    "许晴",
    "韩寒",
    "邓超",
    "冯巩",
    "欧阳修",
    "诸葛亮",
    "奶奶",
]


@pytest.mark.parametrize(
    ("names", "encoding"),
    [(EUROPEAN, "windows-1252"), (TRADITIONAL, "big5"), (SIMPLIFIED, "gbk"), (TRADITIONAL, "gbk")],
)
def test_two_or_three_names_are_enough_to_tell_the_encoding(names, encoding):
    chance = random.Random(1)
    for _ in range(300):
        text = "Players: " + ", ".join(chance.sample(names, chance.choice((2, 3))))
        data = text.encode(encoding)
        if "\ufffd" in data.decode("utf-8", "replace"):
            assert decode(data) == (text, encoding)


@pytest.mark.parametrize("name", EUROPEAN)
def test_one_accented_name_is_not_taken_for_chinese(name):
    assert decode(f"{name}\nTom\n".encode("cp1252")).text == f"{name}\nTom\n"


@pytest.mark.parametrize("text", ["Players: Björn, 美玲\r\n", "陳美玲\n林志豪\n", "王一\n李一\n"])
@pytest.mark.parametrize(
    "codec", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
def test_unicode_is_read_with_or_without_a_bom(text, codec):
    assert decode(text.encode(codec)).text == text


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_each_offered_encoding_can_be_chosen(encoding):
    assert decode("×Mei".encode(encoding), encoding.upper()) == ("×Mei", encoding)


def test_a_chosen_encoding_overrides_the_guess():
    data = "Björn".encode("cp1252")
    assert decode(data, "gbk").text == data.decode("gbk")


@pytest.mark.parametrize("name", ["klingon", "base64", "rot13", "punycode", "a\x00b"])
def test_an_unknown_encoding_is_refused(name):
    with pytest.raises(Unreadable, match="is not an encoding"):
        decode(b"Mei", name)


def test_a_wrong_encoding_names_the_line():
    with pytest.raises(Unreadable, match="Line 2 cannot be read as UTF-8"):
        decode("Tom\nZoë\n".encode("cp1252"), "utf-8")


def test_one_bad_byte_in_utf_8_is_named_instead_of_garbling_every_name():
    with pytest.raises(Unreadable, match="Line 4"):
        decode("José\nBjörn\nInês\n".encode() + "Zoë\n".encode("cp1252"))


@pytest.mark.parametrize(
    "data", [b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", random.Random(1).randbytes(500), b"\1\2\3\4"]
)
def test_binary_data_is_refused(data):
    with pytest.raises(Unreadable, match="not a text file"):
        decode(data)


def test_an_end_of_file_mark_is_dropped():
    assert decode(b"Mei\r\n\x1a").text == "Mei\r\n"
