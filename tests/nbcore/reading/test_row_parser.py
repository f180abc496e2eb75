"""Large files, whose chunks pandas parses a stretch at a time."""

import numpy as np
import pytest

import nbcore
from tests.nbgui.cli.support import python

# With so many columns, a stretch is 512 rows.
WIDTH, STRETCH = 1100, 512


@pytest.mark.parametrize("word", ["TRUE", "oops", "NA"])
def test_a_word_in_a_later_stretch_is_no_number_and_spoils_none(word, write):
    values = np.arange(2 * STRETCH) % 7 / 2
    cells = [*map(str, values), word]
    header = ",".join(f"x{at}" for at in range(WIDTH))
    path = write("".join([f"{header}\n", *(f"{cell}{',1' * (WIDTH - 1)}\n" for cell in cells)]))
    column = nbcore.read_table(path).column("x0")
    np.testing.assert_array_equal(column.numbers().values, [*values, np.nan])
    assert len(column.numbers().strays) == (word != "NA")
    assert python("-c", f"import nbcore; nbcore.read_table({str(path)!r})").stderr == ""
