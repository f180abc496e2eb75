import pytest

from nbgui.session.pasted_names import names_in


@pytest.mark.parametrize(
    "text", ["a b c\n1 2 x\n3 4 y", "a|b\n1|x", "a,b\n1,x\n\n2,y", "a;b\nu;x", "a\tb\nu\tx", ""]
)
def test_a_table_holds_no_names(text):
    assert names_in(text) == []


@pytest.mark.parametrize(
    "names",
    [["sensor 1", "sensor 2"], ["age", "sensor 1"], ["size, in cm", "age"], ["a", "", "c"], ["é"]],
)
def test_a_column_or_a_row_of_cells_does(names):
    assert names_in("\r\n".join(names) + "\r\n") == names_in("\t".join(names)) == names
