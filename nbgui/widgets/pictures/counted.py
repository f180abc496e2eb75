"""What the pictures in whole numbers share: the counts, their words, and why there may be none."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from nbcore.bayes.figures import CountTree, count_tree
from nbcore.bayes.working import Stage, Working
from nbcore.wording.headcount import headcount, outcomes, summary, why_uncounted
from nbgui.widgets.painting import CENTER
from nbgui.widgets.pictures.picture import Picture


class CountedPicture(Picture):
    """A subclass gives `draw_counts`. `figures` is None where the table cannot be counted."""

    stage = Stage.NORMALIZER
    figures: CountTree | None = None
    cases = "cases"

    def prepare(self, working: Working) -> None:
        self.figures, self.words = count_tree(self.shares), outcomes(working)
        if self.figures:
            self.said = headcount(self.figures, self.shares)
        else:
            self._obstacle, self._reason = why_uncounted(working)

    def caption(self) -> str:
        if self.figures is None:
            return self._reason
        return summary(self.figures, self.shares, self.cases, self.words)

    def describe(self) -> list[str]:
        if self.figures is None:
            return [self._obstacle]
        said = headcount(self.figures, self.shares, in_full=True)
        rows = zip(self.shares, said.counts, said.matching, strict=True)
        return [f"{share.name}: {count}, of which {hits} match" for share, count, hits in rows]

    def draw(self, painter: QPainter, canvas: QRectF) -> None:
        if self.figures is None:
            self.write(painter, canvas, self._obstacle, CENTER, muted=True)
        else:
            self.draw_counts(painter, canvas, self.figures)

    def draw_counts(self, painter: QPainter, canvas: QRectF, tree: CountTree) -> None:
        raise NotImplementedError

    def write_count(
        self, painter: QPainter, space: QRectF, count: str, words: str, *, muted: bool = False
    ) -> None:
        """A count in bold, and after it what is counted."""
        self.write(painter, space, count, bold=True)
        self.write(painter, space.adjusted(self.widest([count]) + 3, 0, 0, 0), words, muted=muted)
