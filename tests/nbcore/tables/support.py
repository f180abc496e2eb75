import csv
import io

from nbcore import ReadOptions
from nbcore.model.overview import Overview
from nbcore.reading.reader import load


def table_of(**columns):
    """The columns as a file would hold them. Shorter ones start again."""
    text, rows = io.StringIO(), max(map(len, columns.values()))
    writer = csv.writer(text)
    writer.writerow(columns)
    writer.writerows([cells[at % len(cells)] for cells in columns.values()] for at in range(rows))
    return load(text.getvalue(), ReadOptions(separator=",", header=True, skip_lines=0))


def suggestion(name, cells):
    return Overview.of(table_of(**{"y": ["a", "b"], name: cells})).suggestions[name]
