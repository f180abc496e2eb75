from dataclasses import dataclass
from typing import Annotated

import pytest

from nbcore import Refusal
from nbcore.schema import Checked, Items, validated


@dataclass(frozen=True)
class Row:
    name: Annotated[str, Checked(max_length=3)]
    sizes: Items[Annotated[float, Checked(ge=0)]]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ({"name": "a"}, "rows 2: “sizes” is missing. Add it."),
        ({"name": 1, "sizes": []}, "rows 2: “name” must be a text. Put it in quotes."),
        ({"name": "long", "sizes": []}, "rows 2: “name” is longer than 3 characters. Shorten it."),
        ({"name": "a", "sizes": 1}, "rows 2: “sizes” must be a list. Put it in [brackets]."),
        ({"name": "a", "sizes": [1, -1]}, "rows 2: “sizes” holds a number that is out of range."),
        (7, "“rows” must be a table of keys."),
    ],
)
def test_a_fault_is_named_by_its_place(row, message):
    with pytest.raises(Refusal) as refused:
        validated(dict[str, list[Row]], {"rows": [{"name": "ok", "sizes": [1]}, row]})
    assert refused.value.message == message


def test_a_long_list_is_given_up_at_its_first_bad_item():
    items = iter([1, "bad", *range(100)])
    with pytest.raises(Refusal):
        validated(Items[int], items)
    assert len(list(items)) > 90
