"""Every choice that goes into a model."""

import math
from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Literal, get_args

from nbcore.likelihoods.base import Kind
from nbcore.messages import Refusal, listed, quoted

Priors = Literal["counted", "equal"] | Mapping[str, float]
KINDS: tuple[Kind, ...] = get_args(Kind)
MOST_SMOOTHING = 1e9


@dataclass(frozen=True)
class Recipe:
    """Only the target is needed.

    A column that `kinds` leaves out gets its default kind. Typed `priors` are keyed by class
    name. In the columns named by `zeros_missing`, a 0 counts as missing. With two classes, a row
    is called `positive` (by default the rarer class) once its probability reaches `threshold`.
    A `tuned` model chooses each column's shape, smoothing and weight for itself.
    """

    target: str
    _: KW_ONLY
    kinds: Mapping[str, Kind] = field(default_factory=dict)
    priors: Priors = "counted"
    smoothing: float = 1.0
    zeros_missing: tuple[str, ...] = ()
    positive: str | None = None
    threshold: float = 0.5
    tuned: bool = False

    def __post_init__(self) -> None:
        # Copied, so that a caller's later change cannot alter a model's record of its making.
        object.__setattr__(self, "target", str(self.target))
        object.__setattr__(self, "kinds", {str(name): kind for name, kind in self.kinds.items()})
        zeros = [self.zeros_missing] if isinstance(self.zeros_missing, str) else self.zeros_missing
        object.__setattr__(self, "zeros_missing", tuple(map(str, zeros)))
        object.__setattr__(self, "positive", None if self.positive is None else str(self.positive))
        object.__setattr__(self, "smoothing", float(self.smoothing))
        object.__setattr__(self, "threshold", float(self.threshold))
        object.__setattr__(self, "tuned", bool(self.tuned))
        if not isinstance(self.priors, str):
            object.__setattr__(self, "priors", {str(k): float(p) for k, p in self.priors.items()})
        elif self.priors not in ("counted", "equal"):
            raise Refusal("The priors must be “counted”, “equal”, or one number for each class.")
        for name, kind in self.kinds.items():
            if kind not in KINDS:
                raise Refusal(
                    f"{quoted(str(kind))} is not a kind for column {quoted(name)}. "
                    f"The kinds are {listed(KINDS, len(KINDS))}."
                )
        if math.isnan(self.smoothing) or not 0 <= self.smoothing <= MOST_SMOOTHING:
            raise Refusal(
                f"The smoothing is {self.smoothing:g}, but must be from 0 to {MOST_SMOOTHING:g}. "
                "The usual value is 1."
            )
        if not 0 <= self.threshold <= 1:
            raise Refusal(f"The threshold is {self.threshold:g}, but must be from 0 to 1.")
