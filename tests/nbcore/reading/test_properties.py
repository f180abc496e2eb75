"""Random tables in random dialects read back as written; mangled files never crash."""

import csv
import gzip
import io
import random
from datetime import datetime

import numpy as np
import pandas as pd
import pytest

from nbcore import ReadOptions, Refusal, read_table
from nbcore.reading import marks, records, row_parser, source
from tests.support import sample, values

LABELS = ["red", "dark blue", "None", "a,b", "x;y", 'say "hi"', "two\nlines", "Köln", "p|q", "-"]


def random_table(draw):
    rows = draw.randint(12, 60)
    makers = [
        lambda: round(draw.gauss(0, 50), 2),
        lambda: float(draw.randint(0, 900)),
        lambda: draw.choice(labels),
    ]
    labels = ["green", *draw.sample(LABELS, 2)]
    columns = {"first": [makers[0]() for _ in range(rows)]}
    for at in range(draw.randint(1, 5)):
        make = draw.choice(makers)
        columns[f"name {at}"] = [None if draw.random() < 0.1 else make() for _ in range(rows)]
    columns["class"] = [draw.choice(["yes", "no"]) for _ in range(rows)]
    return columns


def written(columns, draw):
    separator = draw.choice(",;\t|")
    decimal, gap = draw.choice(".,"), draw.choice(["", "NA", "?", "null"])
    text = io.StringIO(newline="")
    end = draw.choice(["\n", "\r\n", "\r"])
    quoting = draw.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    rows = [list(columns)] + [
        [
            gap
            if cell is None
            else cell
            if isinstance(cell, str)
            else f"{cell:g}".replace(".", decimal)
            for cell in row
        ]
        for row in zip(*columns.values(), strict=True)
    ]
    text.write(draw.choice(["", f"A title{end}", f"# one{end}# two{end}{end}"]))
    trailing = draw.choice([[], [], [""]])
    for row in rows:
        line = io.StringIO(newline="")
        csv.writer(line, delimiter=separator, quoting=quoting).writerow(row + trailing)
        text.write(line.getvalue()[:-2] + end * draw.choice([1] * 15 + [2]))
    return text.getvalue().encode(draw.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"]))


@pytest.fixture(params=["as small files", "as large files"])
def in_pieces(request, monkeypatch):
    """Large files go in blocks and parts, and their numbers are parsed by pandas."""
    if request.param == "as large files":
        monkeypatch.setattr(row_parser, "SMALL_BYTES", 0)
        monkeypatch.setattr(records, "CHUNK_BYTES", 300)
        monkeypatch.setattr(records, "CHUNK_BYTES_A_COLUMN", 0)
        monkeypatch.setattr("nbcore.reading.structure.PIECE_BYTES", 37)


@pytest.mark.parametrize("seed", range(40))
def test_random_tables_read_back(write, in_pieces, seed):
    draw = random.Random(seed)
    columns = random_table(draw)
    assert values(read_table(write(written(columns, draw)))) == columns


@pytest.mark.parametrize(
    ("late", "expected"),
    [
        ("oops", None),
        ("1,234.5", 1234.5),
        ("12%", 12),
        ("True", None),
        (" NA ", None),
        ("1e999", None),
    ],
)
def test_an_odd_cell_far_into_a_large_number_column(write, late, expected):
    rows = [f"{row % 997}.25\t0{row % 2}\n" for row in range(60_000)]
    table = read_table(write("x\tcode\n" + "".join(rows) + f"{late}\t01\n"))
    assert len(rows[0]) * len(rows) > row_parser.SMALL_BYTES
    assert values(table)["x"][-2:] == [59_999 % 997 + 0.25, expected]
    assert sorted(table.column("code").labels().texts) == ["00", "01"]


def test_a_letter_split_between_two_blocks(write):
    filler = "1,a\n" * (source.BLOCK_BYTES // 4 - 2)
    table = read_table(write(f"n,k\n{filler}22,é\n"))
    assert table.column("k").shown(len(table) - 1) == "é"


def mangled(data, draw):
    data = bytearray(data)
    bits = [
        b'"',
        b",",
        b"\n",
        b"\r",
        b"\t",
        b";",
        b" ",
        b"\0",
        b"\xff",
        b"#",
        b"'",
        b"{",
        b"1e999",
        b"",
    ]
    for _ in range(draw.randint(1, 12)):
        at = draw.randrange(len(data) + 1)
        data[at : at + draw.choice([0, 0, 1, 9])] = draw.choice(bits)
    return bytes(data[: draw.choice([len(data), len(data), draw.randrange(len(data) + 1)])])


def seeds():
    penguins = b"".join(sample("penguins").read_bytes().splitlines(True)[:9])
    book = io.BytesIO()
    with pd.ExcelWriter(book, engine="xlsxwriter") as writer:
        # A workbook and a gzip file hold the time, and the same seed must give the same bytes.
        writer.book.set_properties({"created": datetime(2020, 1, 1)})
        pd.read_csv(io.BytesIO(penguins)).to_excel(writer)
    arff = b"@relation r\n@attribute a real\n@attribute b {x,'y z'}\n@data\n1,x\n{0 2}\n3,'y z'\n"
    spaced = [penguins.replace(b",", mark) for mark in (b"\t", b" ")]
    return [
        penguins,
        *spaced,
        b'a;b\n"1,5";"x\ny"\n2;z\n',
        b"x\n1\n2\n",
        arff,
        gzip.compress(penguins, mtime=0),
        book.getvalue(),
    ]


@pytest.mark.parametrize("seed", range(4))
def test_mangled_files_give_a_table_or_a_refusal(write, in_pieces, seed):
    draw, originals, tables = random.Random(seed), seeds(), 0
    for _ in range(50):
        path = write(mangled(draw.choice(originals), draw))
        try:
            table = read_table(path, ReadOptions(skip_damaged=draw.random() < 0.7))
        except Refusal as refusal:
            assert "table.csv" in refusal.message
            continue
        tables += 1
        assert {len(cells) for cells in values(table).values()} == {len(table)}
        assert len(list(table.typed_rows())) == len(table)
    assert tables > 5


@pytest.mark.parametrize("seed", range(20))
def test_marks_are_where_the_bytes_are(monkeypatch, seed):
    monkeypatch.setattr(marks, "_STRETCH", 24)
    draw = random.Random(seed)
    text = bytes(draw.choices(b"ab,\n", [9, 0.1, 3, 1], k=draw.choice([1, 63, 64, 65, 300])))
    for byte, found in zip(b"b,\n;", marks.find_marks(text, b"b,\n;"), strict=True):
        assert found.places().tolist() == [at for at, each in enumerate(text) if each == byte]
        assert found.count() == text.count(byte)
        before = [text.count(byte, 0, at) for at in range(len(text))]
        assert found.count_before(np.arange(len(text))).tolist() == before


@pytest.mark.parametrize("rows", range(30, 70, 3))
def test_totals_are_left_out_wherever_a_part_ends(write, in_pieces, rows):
    table = read_table(write("town,size\n" + "Ulm,1234\n" * rows + "\nTotal,99\n"))
    assert values(table)["size"] == [1234] * rows


@pytest.mark.parametrize("at", range(0, 40, 3))
def test_a_short_row_beside_a_long_one_is_damage(write, in_pieces, at):
    rows = ["11,22,33\n"] * 60
    rows[at + 10 : at + 12] = ["11,22\n", "11,22,33,44\n"]
    with pytest.raises(Refusal, match=f"line {at + 12} has 2 cells.*line {at + 13} has 4"):
        read_table(write("a,b,c\n" + "".join(rows)))
