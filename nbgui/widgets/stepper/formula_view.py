"""Shows a formula, and under it the same formula with each hypothesis's numbers."""

import math

from PySide6.QtCore import QEvent, QRectF, QSize
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from nbcore.bayes.formula import Formula, as_text
from nbgui import theme
from nbgui.widgets.picture_menu import PictureMenu
from nbgui.widgets.stepper.typeset import Box, Typesetter, shrunk, wrapped

_LINE_GAP = 5
_COLUMN_GAP = 28


class FormulaView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._formulas: tuple[Formula, ...] = ()
        self._clauses: dict[Formula, list[Box]] = {}
        self._layouts: dict[int, list[tuple[QRectF, Box]]] = {}
        self._typesetter: Typesetter | None = None
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        PictureMenu(self, "formulas", floats=False)

    def set_formulas(self, general: Formula, worked: tuple[Formula, ...]) -> None:
        if (general, *worked) != self._formulas:
            self._formulas = (general, *worked)
            self.setAccessibleName(self.text())
            self._lay_out_again()

    def text(self) -> str:
        return "\n".join(map(as_text, self._formulas))

    def heightForWidth(self, width: int) -> int:
        return math.ceil(max((rect.bottom() for rect, _ in self._placed(width)), default=0)) + 1

    def sizeHint(self) -> QSize:
        return QSize(0, self.fontMetrics().height())

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._typesetter = None
            self._clauses.clear()
            self._lay_out_again()
        super().changeEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(theme.scheme().text))
            for rect, box in self._placed(self.width()):
                if rect.intersects(QRectF(event.rect())):
                    box.draw(painter, rect.left(), round(rect.top() + box.ascent))

    def _lay_out_again(self) -> None:
        typesetter = self._typesetter = self._typesetter or Typesetter(self.font())
        self._clauses = {
            formula: self._clauses.get(formula) or typesetter.clauses(formula)
            for formula in self._formulas
        }
        self._layouts.clear()
        self.updateGeometry()
        self.update()

    def _placed(self, width: int) -> list[tuple[QRectF, Box]]:
        if width not in self._layouts:
            # A layout asks about two or three widths at a time; a resize goes through hundreds.
            if len(self._layouts) > 4:
                self._layouts.clear()
            boxes = [shrunk(wrapped(self._clauses[each], width), width) for each in self._formulas]
            self._layouts[width] = _arranged(boxes, width) if boxes else []
        return self._layouts[width]


def _arranged(boxes: list[Box], width: int) -> list[tuple[QRectF, Box]]:
    """The first box on a line of its own, and the others in as many columns as fit."""
    general, *worked = boxes
    pitch = max((box.width for box in worked), default=0) + _COLUMN_GAP
    across = max(1, int((width + _COLUMN_GAP) // pitch))
    placed, top = [], 0.0
    for line in ([general], *(worked[at : at + across] for at in range(0, len(worked), across))):
        ascent = max(box.ascent for box in line)
        for column, box in enumerate(line):
            placed.append(
                (QRectF(column * pitch, top + ascent - box.ascent, box.width, box.height), box)
            )
        top += ascent + max(box.descent for box in line) + _LINE_GAP
    return placed
