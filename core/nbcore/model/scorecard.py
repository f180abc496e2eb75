"""What a saved model keeps of its test: a few figures, and no row."""

from dataclasses import dataclass
from typing import Annotated, Literal

from nbcore.messages import Refusal
from nbcore.schema import Checked

_Share = Annotated[float, Checked(strict=True, ge=0, le=1)]
_Amount = Annotated[float, Checked(strict=True, ge=0, le=1e30)]
_Grade = Literal["better", "unclear", "worse"]
_ROUNDING = 1 + 1e-9


@dataclass(frozen=True)
class Grades:
    accuracy: _Grade
    ranking: _Grade


@dataclass(frozen=True)
class TopList:
    rows: _Amount
    found: _Amount
    at_random: _Amount


@dataclass(frozen=True)
class Scorecard:
    """The figures of an `Evaluation`, under the rule of decision that the model has."""

    # Such as `10 folds, stratified, seed 0`.
    testing: Annotated[str, Checked(min_length=1, max_length=500)]
    rows_tested: Annotated[_Amount, Checked(gt=0)]
    accuracy: _Share
    interval: tuple[_Share, _Share]
    baseline: _Share
    # None where they are undefined or infinite.
    auc: _Share | None
    log_loss: _Amount | None
    verdict: Grades
    cost: _Amount | None
    top: TopList | None
    # Whether the rule was set with the test's outcome in sight; how many warnings that came with.
    is_rule_tuned: Annotated[bool, Checked(strict=True)]
    warnings: Annotated[int, Checked(strict=True, ge=0, le=1_000_000)]

    def __post_init__(self) -> None:
        if self.interval[0] > self.interval[1]:
            raise Refusal("“interval” must run from low to high.")
        if (top := self.top) and (
            max(top.found, top.at_random) > top.rows * _ROUNDING
            or top.rows > self.rows_tested * _ROUNDING
        ):
            raise Refusal("“top” finds more rows than it has, or has more than were tested.")
