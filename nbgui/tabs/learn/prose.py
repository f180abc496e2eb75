"""A lesson's paragraphs and formulas, with the panel's values in them."""

import html
import math
from collections.abc import Sequence

from PySide6.QtCore import QEvent, QRect, QRectF, QSize, Qt
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QCursor,
    QFocusEvent,
    QFont,
    QPainter,
    QPaintEvent,
    QPalette,
    QTextDocument,
    QTextOption,
)
from PySide6.QtWidgets import QLabel

from nbgui import theme
from nbgui.widgets.stepper.formula_view import FormulaView
from nblearn.markup import as_formula, as_html, as_plain
from nblearn.values import Values

_USUAL_WIDTH_LINES = 20
# Paragraphs are read for longer than a form's labels are.
_READING_SIZE = 1.15
_HEADING = '<p style="font-size: x-large; font-weight: 600">{}</p>'


def reading_font(body: QFont) -> QFont:
    font = QFont(body)
    font.setPointSizeF(body.pointSizeF() * _READING_SIZE)
    return font


class Prose(QLabel):
    """`linkActivated` gives a glossary key. The lesson's text is escaped before it gets here.

    A label lays its text out a dozen times to give its sizes, and is painted again for it. So
    this one measures and paints a copy, and leaves only the links to the label.
    """

    def __init__(self) -> None:
        super().__init__()
        self._heights: dict[int, int] = {}
        self._is_stale = True
        self._copy = QTextDocument(self)
        self._copy.setUndoRedoEnabled(False)
        self._copy.setDocumentMargin(0)
        option = QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WordWrap)
        self._copy.setDefaultTextOption(option)
        self.setTextFormat(Qt.TextFormat.RichText)
        self.setWordWrap(True)
        self.setMinimumWidth(1)
        self.setAlignment(Qt.AlignmentFlag.AlignTop)

    def show_text(self, source: str, values: Values, title: str = "") -> None:
        heading = _HEADING.format(html.escape(title)) if title else ""
        page = heading + as_html(source, values)
        if page != self.text():
            flags = Qt.TextInteractionFlag
            links = flags.LinksAccessibleByMouse | flags.LinksAccessibleByKeyboard
            self.setTextInteractionFlags(links if "<a " in page else flags.NoTextInteraction)
            self.setText(page)
            self.setAccessibleName(f"{title} {as_plain(source, values)}".strip())

    def setText(self, text: str) -> None:
        self._forget()
        super().setText(text)

    def place_of(self, key: str) -> QRect:
        """Of the link to this term that the keyboard is on, or else the nearest to the mouse."""
        copy, boxes = self._laid_out(self.width()), []
        for block in map(copy.findBlockByNumber, range(copy.blockCount())):
            corner = copy.documentLayout().blockBoundingRect(block).topLeft()
            for run in block.textFormats():
                if run.format.toCharFormat().anchorHref() != key:
                    continue
                line = block.layout().lineForTextPosition(run.start)
                ends = (line.cursorToX(at)[0] for at in (run.start, run.start + run.length))  # type: ignore[index]
                left, right = ends
                box = QRectF(left, line.y(), right - left, line.height()).translated(corner)
                if block.position() + run.start == self.selectionStart():
                    return box.toRect()
                boxes.append(box.toRect())
        mouse = self.mapFromGlobal(QCursor.pos())
        return min(boxes, key=lambda box: (box.center() - mouse).manhattanLength(), default=QRect())

    def heightForWidth(self, width: int) -> int:
        if width not in self._heights:
            self._heights[width] = math.ceil(self._laid_out(width).size().height())
        return self._heights[width]

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Left to itself, a label needs one more Tab before the keyboard is on a link."""
        super().focusInEvent(event)
        is_forwards = event.reason() == Qt.FocusReason.TabFocusReason
        if is_forwards or event.reason() == Qt.FocusReason.BacktabFocusReason:
            self.setSelection(
                0 if is_forwards else self._laid_out(self.width()).characterCount() - 1, 0
            )
            self.focusNextPrevChild(is_forwards)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.hasFocus():  # Only the label knows which link the keyboard is on.
            super().paintEvent(event)
            return
        context, palette = QAbstractTextDocumentLayout.PaintContext(), self.palette()
        palette.setColor(QPalette.ColorRole.Text, palette.color(self.foregroundRole()))
        context.palette = palette
        with QPainter(self) as painter:
            self._laid_out(self.width()).documentLayout().draw(painter, context)

    def sizeHint(self) -> QSize:
        line = self.fontMetrics().height()
        return QSize(_USUAL_WIDTH_LINES * line, line)

    def minimumSizeHint(self) -> QSize:
        return QSize(1, self.fontMetrics().height())

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._forget()
        if theme.changed(event):  # A link takes its colour when the text is set.
            page = self.text()
            self.clear()
            self.setText(page)
        super().changeEvent(event)

    def _forget(self) -> None:
        self._is_stale = True
        self._heights.clear()

    def _laid_out(self, width: int) -> QTextDocument:
        copy = self._copy
        if self._is_stale:
            self._is_stale = False
            copy.setLayoutEnabled(False)
            copy.setDefaultFont(self.font())
            copy.setTextWidth(width)
            copy.setHtml(self.text())
            copy.setLayoutEnabled(True)
        elif copy.textWidth() != width:
            copy.setTextWidth(width)
        return copy


class Formulas(FormulaView):
    def show_formulas(self, sources: Sequence[str], values: Values) -> None:
        self.setVisible(bool(sources))
        if sources:
            first, *rest = (as_formula(source, values) for source in sources)
            self.set_formulas(first, tuple(rest))
