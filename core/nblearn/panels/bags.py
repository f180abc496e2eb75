"""Hypotheses drawn as bags, each with its own mix of the outcomes."""

from nblearn.crowds import typical
from nblearn.panel import Makers
from nblearn.panels.evidence import EvidencePanel
from nblearn.parts import Axis, Block, Chart, Point, Series
from nblearn.values import Value, probability

_IN_A_BAG = 12
# The first two colours are kept for the first two hypotheses, as everywhere else.
_FIRST_TINT = 2


class BagsPanel(EvidencePanel):
    def work(self) -> dict[str, Value]:
        values = super().work()
        beliefs = zip(self.table.posteriors, self.chances, strict=True)
        for row, (belief, chances) in enumerate(beliefs, 1):
            for at, chance in enumerate(chances, 1):
                values[f"next-joint.{row}.{at}"] = probability(belief * chance)
        return values

    def makers(self) -> Makers:
        return super().makers() | {"bags": self._bags}

    def _bags(self) -> Chart:
        spots: list[list[Point]] = [[] for _ in self.outcomes]
        blocks, size = [], len(self.hypotheses)
        for level, chances in enumerate(self.chances[::-1]):
            # Outcomes that are not listed leave the end of the bag empty.
            start = 0
            for own, number in zip(spots, typical(chances, _IN_A_BAG), strict=False):
                own += [(start + at + 0.5, level) for at in range(number)]
                start += number
            blocks.append(Block(((0, level - 0.3), (_IN_A_BAG, level + 0.3)), None))
        series = tuple(
            Series("dots", tuple(own), _FIRST_TINT + at, name)
            for at, (name, own) in enumerate(zip(self.outcomes, spots, strict=True))
        )
        names = [
            f"{name}: prior {self.say(f'prior.{at}')}" for at, name in enumerate(self.hypotheses, 1)
        ]
        x, y = Axis("", 0, _IN_A_BAG, ("",)), Axis("", -0.5, size - 0.5, tuple(names[::-1]))
        return Chart(f"A typical {_IN_A_BAG} from each bag", "", x, y, series, tuple(blocks))
