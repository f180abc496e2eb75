import csv
import io

import xlsxwriter

ROWS = [
    ["size", "town", "kind"],
    ["1.5", "Köln", "a"],
    ["20.25", "Bern", "b"],
    ["-3", "Köln", "a"],
    ["4.5", "Bern", "b"],
    ["5", "Bern", "a"],
]

CLEAN = {
    "size": [1.5, 20.25, -3, 4.5, 5],
    "town": ["Köln", "Bern", "Köln", "Bern", "Bern"],
    "kind": ["a", "b", "a", "b", "a"],
}


def text(separator=",", end="\n", rows=ROWS, cell="{}"):
    return "".join(separator.join(map(cell.format, row)) + end for row in rows)


def as_workbook(content):
    """The bytes of a sheet that holds the cells of this CSV text."""
    stream = io.BytesIO()
    with xlsxwriter.Workbook(stream, {"strings_to_numbers": True}) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(csv.reader(io.StringIO(content))):
            sheet.write_row(number, 0, row)
    return stream.getvalue()


def with_separator(separator, content):
    stream = io.StringIO()
    csv.writer(stream, delimiter=separator).writerows(csv.reader(io.StringIO(content)))
    return stream.getvalue()
