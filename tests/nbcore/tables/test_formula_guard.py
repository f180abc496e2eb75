import pytest

from nbcore.storage.export import inert
from nbcore.tables.formula_guard import unguarded


@pytest.mark.parametrize("cell", ["=x", "+ve", "-a", "@b", " =1+1", "＝x", "-5 kg", "='a'", "-5'"])
def test_the_guard_is_undone(cell):
    assert inert(cell).startswith("'")
    assert unguarded(inert(cell)).strip() == cell.strip()


@pytest.mark.parametrize(
    "cell", ["", "'", "'tis", "'007", "'-5", "'-", "'-'", "'+ve'", "''=x", "=x"]
)
def test_other_apostrophes_stay(cell):
    assert unguarded(cell) == cell


def test_a_cell_that_is_exported_twice_has_one_guard():
    assert inert(inert("=x")) == "'=x"
