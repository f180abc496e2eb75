import pytest

from nbcore import ReadOptions, Refusal, read_table
from tests.nbcore.reading.support import CLEAN, text
from tests.support import values


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_encodings(write, encoding):
    assert values(read_table(write(text(), "Städte 日本.csv", encoding))) == CLEAN


def test_an_accent_far_into_a_file_decides_its_encoding(write):
    table = read_table(write("n,town\n" + "1,Bern\n" * 300_000 + "2,Köln\n", encoding="cp1252"))
    assert table.column("town").shown(300_000) == "Köln"


@pytest.mark.parametrize("first", ["BMI", "MZ", "ID3"])
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_a_header_that_starts_like_a_binary_format_is_text(write, first, encoding):
    table = read_table(write(text().replace("size", first), encoding=encoding))
    assert values(table)[first] == CLEAN["size"]
    assert values(table)["town"] == CLEAN["town"]


def test_another_encoding_can_be_named(write):
    path = write("n,город\n1,Омск\n2,Тула\n", encoding="cp1251")
    assert values(read_table(path, ReadOptions(encoding="cp1251")))["город"] == ["Омск", "Тула"]
    with pytest.raises(Refusal, match="line 1 is not valid UTF-8"):
        read_table(path, ReadOptions(encoding="utf-8"))
    with pytest.raises(Refusal, match="not a known encoding"):
        read_table(path, ReadOptions(encoding="hex"))
