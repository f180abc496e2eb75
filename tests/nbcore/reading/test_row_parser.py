"""Large files, whose chunks pandas parses a stretch at a time."""

import numpy as np

import nbcore
from tests.nbgui.cli.support import python

# With so many columns, a stretch is 512 rows.
WIDTH, STRETCH = 1100, 512


def test_a_word_in_a_later_stretch_is_no_number_and_spoils_none(write):
    words, values = ["TRUE", "oops", "NA"], np.arange(2 * STRETCH) % 7 / 2
    rows = [*([str(value)] * len(words) for value in values), words]
    header, rest = ",".join(f"x{at}" for at in range(WIDTH)), ",1" * (WIDTH - len(words))
    path = write("".join([f"{header}\n", *(f"{','.join(row)}{rest}\n" for row in rows)]))
    for word, column in zip(words, nbcore.read_table(path).columns, strict=False):
        np.testing.assert_array_equal(column.numbers().values, [*values, np.nan])
        assert len(column.numbers().strays) == (word != "NA")
    assert python("-c", f"import nbcore; nbcore.read_table({str(path)!r})").stderr == ""
