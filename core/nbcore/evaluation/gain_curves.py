"""The gain, lift, cost and precision-recall curves of acting on ever more rows."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from nbcore.arrays import Floats
from nbcore.evaluation.gains import Cut, Gains
from nbcore.model.costs import Stakes

Kind = Literal["gain", "lift", "cost", "precision"]
KINDS: tuple[Kind, ...] = ("gain", "lift", "cost", "precision")
_POINTS, _DEAREST = 400, 4


@dataclass(frozen=True, eq=False)
class Curve:
    """Across is the number of `rows` that are acted on; or, for "precision", the recall."""

    kind: Kind
    stakes: Stakes
    rows: Floats
    across: Floats
    up: Floats
    # The straight line of a random order, by its heights at the left and the right.
    blind: tuple[float, float]

    @classmethod
    def of(cls, gains: Gains, kind: Kind, stakes: Stakes) -> "Curve":
        """Some tested row must be positive."""
        total = gains.rows[-1]
        ends = np.linspace(0, len(gains.rows) - 1, _POINTS).round().astype(int)
        # Lift and precision bend within a long step.
        even = np.linspace(gains.rows[1] if gains.rows[1] < total / _POINTS else 0, total, _POINTS)
        rows = np.union1d(gains.rows[ends], even)[int(kind in ("lift", "precision")) :]
        found, whole = np.interp(rows, gains.rows, gains.found), gains.top(total)
        across, up = _point(kind, stakes, rows, found, whole)
        left = {"gain": 0.0, "cost": whole.of_none.cost(stakes)}.get(kind, float(up[-1]))
        return cls(kind, stakes, rows, across, up, (left, float(up[-1])))

    def point(self, cut: Cut) -> tuple[float, float]:
        """Its height is NaN for the lift or the precision of no rows."""
        with np.errstate(invalid="ignore"):
            across, up = _point(
                self.kind, self.stakes, np.array(cut.rows), np.array(cut.found), cut
            )
        return float(across), float(up)

    def height(self, cut: Cut) -> float:
        """For its axis. Costs far above the cheaper end's would flatten those that matter."""
        own = float(np.nan_to_num(self.point(cut)[1]))
        most = 1.0 if self.kind == "precision" else float(self.up.max())
        if self.kind == "cost":
            most = min(most, max(_DEAREST * min(self.blind), 1.2 * own))
        return max(most, own) or 1.0

    def blind_at(self, across: float) -> float:
        return float(np.interp(across, (0, self.across[-1]), self.blind))

    def rows_at(self, across: float) -> float:
        return float(np.interp(across, self.across, self.rows))


def _point(
    kind: Kind, stakes: Stakes, rows: Floats, found: Floats, whole: Cut
) -> tuple[Floats, Floats]:
    if kind == "gain":
        return rows, found
    if kind == "cost":
        return rows, stakes.total(whole.positives - found, rows - found)
    if kind == "lift":
        return rows, found / rows / whole.prevalence
    return found / whole.positives, found / rows
