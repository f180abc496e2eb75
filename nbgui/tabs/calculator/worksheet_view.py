"""The grid in which a worksheet is typed."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QFontMetrics, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractItemView, QSizePolicy, QTableView

from nbgui import theme
from nbgui.tabs.calculator.worksheet_model import NAMES_CAPTION, Index, WorksheetModel
from nbgui.widgets.pasting import pasted_into

# The most that a column is widened for, in digits' widths.
_WIDEST_NAME = 18
_WIDEST_ENTRY = 26
_MOST_ROWS = 9


class WorksheetView(QTableView):
    def __init__(self, model: WorksheetModel) -> None:
        super().__init__()
        self._model = model
        self.setModel(model)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.setAccessibleName("Hypotheses, priors and likelihoods")
        self.verticalHeader().hide()
        self.verticalHeader().setMaximumWidth(self.fontMetrics().horizontalAdvance("Hypothesis 10"))
        self.verticalHeader().setHighlightSections(False)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 13)
        self.horizontalHeader().setHighlightSections(False)
        self.setIconSize(QSize(10, 10))
        self.setWordWrap(False)
        self.setProperty("look", "field")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setCornerButtonEnabled(False)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerItem)
        model.modelReset.connect(self.share_width)
        model.modelReset.connect(self.updateGeometry)

    def sizeHint(self) -> QSize:
        """As tall as its rows, with room for a scroll bar that may come."""
        rows = min(self._model.rowCount(), _MOST_ROWS) * self.verticalHeader().defaultSectionSize()
        around = (self.horizontalHeader(), self.horizontalScrollBar())
        return QSize(
            1, rows + sum(each.sizeHint().height() for each in around) + 2 * self.frameWidth()
        )

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        self.scrollTo(current)  # Again, since the names may just have taken some of the width.

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not pasted_into(self, event):
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.share_width()

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        """Once the names' own column has scrolled away, the row headings stand in for it."""
        self.verticalHeader().setVisible(self.horizontalScrollBar().value() > 0)
        super().scrollContentsBy(dx, dy)
        self.updateGeometries()

    def updateGeometries(self) -> None:
        super().updateGeometries()
        # At the right-hand end, Qt would leave part of a column showing on the left.
        self.horizontalHeader().setOffsetToSectionPosition(self.horizontalScrollBar().value())
        self.viewport().update()

    def share_width(self) -> None:
        """Each column gets what its texts need, within bounds, and a share of what is spare."""
        sheet = self._model.worksheet
        advance = QFontMetrics(theme.font(strong=True)).horizontalAdvance
        widest = advance("0" * _WIDEST_ENTRY)
        widths = [
            self._width_for(sheet.hypotheses, NAMES_CAPTION, _WIDEST_NAME, margin=40),
            self._width_for(sheet.priors, "0.0000"),
            *(
                max(self._width_for(texts, "Likelihood"), min(advance(name), widest) + 12)
                for name, texts in zip(sheet.observations, sheet.likelihoods, strict=True)
            ),
        ]
        spare = max(0, self.viewport().width() - sum(widths)) // len(widths)
        for column, width in enumerate(widths):
            self.setColumnWidth(column, width + spare)

    def _width_for(
        self, texts: tuple[str, ...], heading: str, most: int = _WIDEST_ENTRY, margin: int = 12
    ) -> int:
        advance = self.fontMetrics().horizontalAdvance
        longest = min(advance(max(texts, key=len)), advance("0" * most))
        return max(longest + margin, advance(heading) + 18)
