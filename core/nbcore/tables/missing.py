"""The words that stand for a missing cell."""

from dataclasses import dataclass
from functools import cached_property

USUAL_WORDS = ("NA", "N/A", "NaN", "?", "null", "#N/A")
# Spelled out, because other cases are real words: Na is sodium, and Nan is a name.
_IN_ANY_COLUMN = frozenset(
    (
        *USUAL_WORDS,
        *("na", "n/a", "N/a", "n.a.", "N.A.", "nan", "NAN", "NULL", "Null", "<NA>", "NaT", "\\N"),
        *("#NA", "#NV", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!"),
    )
)
_AMONG_NUMBERS = frozenset(("None", "none", "NONE", "-", "--", "–", "—", ".", "Na", "Nan"))


@dataclass(frozen=True)
class MissingWords:
    """The usual words, or the user's `own` in their place. An empty cell is always missing."""

    own: tuple[str, ...] | None = None

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(["", *map(str.strip, _IN_ANY_COLUMN if self.own is None else self.own)])

    def among_text(self, cell: str) -> bool:
        return cell.strip() in self.words

    def among_numbers(self, cell: str) -> bool:
        return self.among_text(cell) or (self.own is None and cell.strip() in _AMONG_NUMBERS)
