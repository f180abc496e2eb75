import gzip
import locale

import pytest

import nbcore
from nbcore import ReadOptions, Refusal, read_table
from nbcore.messages import Cure
from nbcore.reading import code_pages
from nbcore.reading.code_pages import system_code_page
from nbcore.reading.reader import spellings
from nbcore.reading.source import BLOCK_BYTES
from tests.nbcore.reading.support import CLEAN, text
from tests.support import said, values

TOWNS = "n,город\n1,Омск\n2,Тула\n3,Омск\n5,Тула\n"


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_encodings(write, encoding, pack):
    table = read_table(write(pack(text().encode(encoding)), "Städte 日本.csv"))
    assert values(table) == CLEAN
    assert len(table.notices) == (encoding == "cp1252")


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_an_accent_far_into_a_file_decides_its_encoding(write, encoding):
    table = read_table(write("n,town\n" + "1,Bern\n" * 700_000 + "2,Köln\n", encoding=encoding))
    assert table.column("town").shown(700_000) == "Köln"
    assert ("“Köln”" in said(table)) == (encoding == "cp1252")


@pytest.mark.parametrize("blocks", [1, 8])
def test_a_letter_may_lie_across_two_blocks(write, blocks):
    start = "n,town\n" + "1,Köln\n" * (blocks > 1)
    rows, spare = divmod(blocks * BLOCK_BYTES - len(start.encode()) - 3, 7)
    table = read_table(write(start + "1,Bern\n" * rows + "2," + "x" * spare + "ö\n"))
    assert table.reading.encoding == "utf-8"


@pytest.mark.parametrize("first", ["BMI", "MZ", "ID3"])
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_header_that_starts_like_a_binary_format_is_text(write, first, encoding):
    table = read_table(write(text().replace("size", first), encoding=encoding))
    assert values(table)[first] == CLEAN["size"]
    assert values(table)["town"] == CLEAN["town"]


def test_another_encoding_can_be_named(write):
    path = write(TOWNS, encoding="cp1251")
    table = read_table(path, ReadOptions(encoding="cp1251"))
    assert (table.names, table.notices) == (("n", "город"), ())
    with pytest.raises(Refusal, match="line 1 is not valid UTF-8"):
        read_table(path, ReadOptions(encoding="utf-8"))
    with pytest.raises(Refusal, match="not a known encoding"):
        read_table(path, ReadOptions(encoding="hex"))


@pytest.mark.parametrize(
    ("language", "code_page", "word"),
    [
        ("ru_RU.UTF-8", "cp1251", "груша"),
        ("pl_PL", "cp1250", "Łódź"),
        ("el_GR.UTF-8", "cp1253", "μήλο"),
        ("tr_TR.UTF-8", "cp1254", "ağaç"),
        ("he_IL.UTF-8", "cp1255", "תפוח"),
        ("th_TH.UTF-8", "cp874", "แมว"),
        ("ja_JP.UTF-8", "cp932", "ポスト"),
        ("zh_CN.UTF-8", "gb18030", "苹果"),
        ("zh_TW.UTF-8", "cp950", "蘋果"),
        ("ko_KR.UTF-8", "cp949", "사과"),
        ("sr_RS.UTF-8", "cp1251", "шљива"),
        ("sr_RS.UTF-8@latin", "cp1250", "šećer"),
        ("de_DE@euro", "cp1252", "Universität"),
        ("C.UTF-8", "cp1252", "café"),
    ],
)
def test_the_systems_language_gives_the_code_page(write, speak, language, code_page, word):
    speak(LANG=language)
    content = f"n|word\n1|{word}\n2|plain\n3|{word}\n"
    table = read_table(write(content, encoding=code_page))
    assert table.reading.encoding == code_page
    (notice,) = table.notices
    assert f"which gives “{word}”." in notice.message
    assert notice.cure is Cure.CHANGE_READING
    for unicode in ("utf-8", "utf-16"):
        assert values(read_table(write(content, encoding=unicode))) == values(table)


@pytest.mark.parametrize(
    ("variables", "code_page"),
    [
        ({}, "cp1252"),
        ({"LANG": "POSIX"}, "cp1252"),
        ({"LANG": "ru_RU.UTF-8", "LC_ALL": "en_GB.UTF-8"}, "cp1252"),
        ({"LANG": "en_GB.UTF-8", "LC_CTYPE": "cs_CZ.UTF-8"}, "cp1250"),
        ({"LANG": "ru_RU.UTF-8", "LC_CTYPE": "C.UTF-8", "LC_ALL": ""}, "cp1251"),
        ({"LANG": "ru_RU.UTF-8", "LC_CTYPE": "UTF-8"}, "cp1251"),
        ({"LANGUAGE": "uk:en"}, "cp1251"),
    ],
)
def test_the_first_variable_that_names_a_language_counts(speak, variables, code_page):
    speak(**variables)
    assert system_code_page() == code_page


@pytest.mark.parametrize(("ansi", "code_page"), [("cp1253", "cp1253"), ("cp65001", "cp1252")])
def test_windows_names_its_own_code_page(monkeypatch, ansi, code_page):
    monkeypatch.setattr(code_pages.sys, "platform", "win32")
    monkeypatch.setattr(locale, "getencoding", lambda: ansi)
    assert system_code_page() == code_page


def test_a_foreign_code_page_shows_in_the_notice_or_is_refused(write):
    table = read_table(write(TOWNS, encoding="cp1251"))
    assert "Windows-1252, which gives “ãîðîä”, “Îìñê” and “Òóëà”" in said(table)
    with pytest.raises(Refusal, match="line 2 is not valid Windows-1252") as refusal:
        read_table(write("n,town\n1,東京、大阪\n", encoding="cp932"))
    assert refusal.value.cure is Cure.CHANGE_READING


@pytest.mark.parametrize("trained_in", ["cp1251", "koi8-r"])
def test_a_model_offers_its_code_page_and_unicode_still_wins(write, tmp_path, trained_in):
    table = read_table(write(TOWNS, encoding=trained_in), ReadOptions(encoding=trained_in))
    nbcore.save_model(nbcore.train(table, "город"), tmp_path / "model.json")
    model = nbcore.load_model(tmp_path / "model.json")
    for encoding in (trained_in, "utf-8", "utf-16"):
        new = nbcore.predict(model, write(TOWNS, "new.csv", encoding)).table
        assert values(new) == values(table)


def test_the_same_words_are_spelled_in_each_code_page(write):
    found = spellings(write("n,town\n" + "1,Bern\n" * 100_000 + "2,Омск\n", encoding="cp1251"))
    assert (found["cp1251"], found["cp1252"]) == (["Омск"], ["Îìñê"])


@pytest.mark.parametrize("content", [TOWNS.encode(), TOWNS.encode("utf-16"), b"a\n", b"\x1f\x8b"])
def test_there_are_no_spellings_where_the_letters_are_in_no_doubt(write, content):
    assert spellings(write(content)) == {}
