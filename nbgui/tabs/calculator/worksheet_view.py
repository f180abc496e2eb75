"""The grid in which a worksheet is typed."""

import re

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import (
    QFontMetrics,
    QGuiApplication,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QAbstractItemView,
    QSizePolicy,
    QTableView,
    QWidget,
)

from nbcore.bayes.pasted import with_block
from nbcore.bayes.worksheet import FIRST_OBSERVATION
from nbcore.messages import Refusal
from nbgui import theme
from nbgui.tabs.calculator.worksheet_model import WorksheetModel
from nbgui.widgets import status
from nbgui.widgets.items import ENTER_KEYS, Index

# The most that a column is widened for, in digits' widths.
_WIDEST_NAME = 18
_WIDEST_ENTRY = 26
_MOST_ROWS = 9
_NAME_FIRST = re.compile(r"[^(,;]{0,100}?[^\W\d][^(,;]{0,100}[,;|]")


class WorksheetView(QTableView):
    def __init__(self, model: WorksheetModel) -> None:
        super().__init__()
        self._model = model
        self.setModel(model)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.setAccessibleName("Hypotheses, priors and likelihoods")
        self.verticalHeader().hide()
        self.verticalHeader().setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.verticalHeader().setIconSize(QSize(10, 10))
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
        model.modelReset.connect(self._span_names)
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

    def go_to(self, row: int, column: int) -> None:
        """Or to the nearest cell that there is."""
        model = self._model
        index = model.index(min(row, model.rowCount() - 1), min(column, model.columnCount() - 1))
        self.setCurrentIndex(index if model.flags(index) else index.siblingAtRow(model.heads))

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        self.scrollTo(current)  # Again, since the names may just have taken some of the width.

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_editing = self.state() == QAbstractItemView.State.EditingState
        if event.matches(QKeySequence.StandardKey.Paste):
            self._paste()
        elif event.key() in ENTER_KEYS and not is_editing:
            self._move_on()
        else:
            super().keyPressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """After a click on a dead cell, typing must not go to the one that was picked before."""
        index, model = self.indexAt(event.position().toPoint()), self._model
        if model.flags(index) or not index.isValid():
            super().mousePressEvent(event)
        elif index.row() == 0 and model.worksheet.observations:
            self.go_to(0, FIRST_OBSERVATION)
        else:
            self.clearFocus()

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        super().closeEditor(editor, hint)
        if hint == QAbstractItemDelegate.EndEditHint.SubmitModelCache:  # Enter was pressed.
            self._move_on()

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
            self._width_for(sheet.hypotheses, self._model.captions[0], _WIDEST_NAME, margin=40),
            self._width_for(sheet.priors, "0.000"),
        ]
        for seen in sheet.observations:
            over = min(max(advance(seen.name), advance(seen.value)), widest) + 12
            for texts in seen.columns:
                heading = str(self._model.headerData(len(widths), Qt.Orientation.Horizontal))
                needed = self._width_for(texts, max(heading.splitlines(), key=len))
                widths.append(max(needed, over // len(seen.columns)))
        self.verticalHeader().setMaximumWidth(self.width() * 2 // 5)
        spare = max(0, self.viewport().width() - sum(widths)) // len(widths)
        for column, width in enumerate(widths):
            self.setColumnWidth(column, width + spare)

    def _span_names(self) -> None:
        self.clearSpans()
        for at, (_, part) in enumerate(self._model.worksheet.places):
            for row in range(self._model.heads if part else 0):
                self.setSpan(row, FIRST_OBSERVATION + at - part, 1, part + 1)

    def _move_on(self) -> None:
        """Down, and from the foot of a column to the head of the next."""
        model, now = self._model, self.currentIndex()
        rows = model.rowCount()
        for at in range(now.column() * rows + now.row() + 1, rows * model.columnCount()):
            if model.flags(index := model.index(at % rows, at // rows)):
                self.setCurrentIndex(index)
                return

    def _paste(self) -> None:
        from nbgui.session.blocks import block_in  # Late, since it needs pandas.

        model, now = self._model, self.currentIndex()
        text = QGuiApplication.clipboard().text().rstrip("\r\n")
        if not (text.strip() and model.flags(now)):
            return
        try:
            # Only a table with names is split at commas: 0,25 and normal(1, 0, 2) are one cell.
            block, _ = block_in(text, may_split=bool(_NAME_FIRST.match(text.splitlines()[-1])))
            sheet = with_block(model.worksheet, *model.spot(now), block)
        except Refusal as refusal:
            status.tell(self, f"Nothing was pasted. {refusal.message}")
            return
        row, column = now.row(), now.column()
        model.edit(sheet, "paste into the grid")
        self.go_to(row, column)

    def _width_for(
        self, texts: tuple[str, ...], heading: str, most: int = _WIDEST_ENTRY, margin: int = 12
    ) -> int:
        advance = self.fontMetrics().horizontalAdvance
        longest = min(advance(max(texts, key=len)), advance("0" * most))
        return max(longest + margin, advance(heading) + 18)
