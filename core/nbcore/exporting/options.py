"""What an export of predictions holds."""

from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Integral
from typing import Annotated

from nbcore.messages import Refusal
from nbcore.options import Flag, repeatable, switch

PREDICTED = "predicted"
MOST_REASONS = 20


@dataclass(frozen=True, kw_only=True)
class ExportOptions:
    """What `export` and `export_frame` give: by default, every row and column, and probabilities.

    `keep` names the only input columns to keep, and `predicted_as` the answer's column. `top`,
    `rank` and `positive` each put the rows in order, the likeliest to be `positive` first.
    `reasons` adds so many of each row's strongest: for that class, or else for the predicted one.

    >>> ExportOptions(keep=["island"], top=50, rank=True, reasons=2).is_ranked
    True
    """

    keep: Annotated[
        Sequence[str] | None, repeatable("--keep", "COLUMN", "keep only these input columns", tuple)
    ] = None
    predicted: Annotated[bool, switch("--no-predicted", "leave out the predicted class", False)] = (
        True
    )
    predicted_as: Annotated[
        str, Flag("--predicted-as", "NAME", f"the answer's heading (default: {PREDICTED})")
    ] = PREDICTED
    probabilities: Annotated[
        bool, switch("--no-probabilities", "leave out each class's probability", False)
    ] = True
    top: Annotated[
        int | None, Flag("--top", "N", "only the N rows likeliest to be positive", int)
    ] = None
    rank: Annotated[bool, switch("--rank", "list the likeliest first, with their rank")] = False
    positive: Annotated[
        str | None, Flag("--positive", "CLASS", "the class to rank by (default: the model's)")
    ] = None
    reasons: Annotated[int, Flag("--reasons", "K", "add each row's K strongest reasons", int)] = 0
    row_numbers: Annotated[
        bool, switch("--row-numbers", "start with each row's number in its file")
    ] = False

    def __post_init__(self) -> None:
        if self.keep is not None:
            keep = [self.keep] if isinstance(self.keep, str) else self.keep
            object.__setattr__(self, "keep", tuple(map(str, keep)))
        if not isinstance(self.predicted_as, str) or not self.predicted_as.strip():
            raise Refusal(f"The answer's column needs a name, such as “{PREDICTED}”.")
        if self.top is not None and not (_is_whole(self.top) and self.top >= 1):
            raise Refusal(f"A top list takes a whole number of rows from 1, not {self.top!r}.")
        if not (_is_whole(self.reasons) and 0 <= self.reasons <= MOST_REASONS):
            raise Refusal(
                f"A row can have from 0 to {MOST_REASONS} reasons, not {self.reasons!r}. "
                "A usual number is 3."
            )

    @property
    def is_ranked(self) -> bool:
        return self.top is not None or self.rank or self.positive is not None


def _is_whole(number: object) -> bool:
    return isinstance(number, Integral) and not isinstance(number, bool)
