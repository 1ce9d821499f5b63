import random

import pytest

from tests.sheets.names import EUROPEAN, NAMES_BY_ENCODING
from tracker.engine import Unreadable
from tracker.sheets.decoding import ENCODINGS, decode


@pytest.mark.parametrize(("names", "encoding"), NAMES_BY_ENCODING)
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


@pytest.mark.parametrize("text", ["谢梅", "卢山\n叶木\n", "Players: 肖强, 钱茂"])
def test_short_gbk_names_that_happen_to_be_utf_8_are_still_chinese(text):
    assert decode(text.encode("gbk")) == (text, "gbk")


@pytest.mark.parametrize("text", ["Фа", "Ян\nЛи", "Ζωή", "علي", "שרה", "Öç", "3D × 7D", "½"])
def test_short_words_of_other_scripts_stay_utf_8(text):
    assert decode(text.encode()) == (text, "utf-8")
