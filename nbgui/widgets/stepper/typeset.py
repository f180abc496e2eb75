"""Measures formulas into boxes that QPainter can draw: italic symbols and stacked fractions."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter

from nbcore.bayes.formula import Formula, Piece, Ratio, Words, one_line

_FAMILIES = ["Cambria", "STIX Two Text", "DejaVu Serif", "serif"]
_SYMBOL = re.compile(r"((?<![a-z])[A-Za-z](?![a-z]))")
_BEFORE_OPERATOR = re.compile(r"(?= [=≈+×÷] )")
_LONGEST_NAME_LINES = 11
_RULE_MARGIN = 3
_INDENT = 16
_MOST_KNOWN = 200


@dataclass(frozen=True)
class Box:
    """A run of text, a fraction's bar, or boxes placed relative to its baseline's left end."""

    width: float
    ascent: float
    descent: float
    run: tuple[str, QFont] | None = None
    is_bar: bool = False
    inner: tuple[tuple["Box", float, float], ...] = ()
    # What the inner boxes are drawn at, against the size they were measured at.
    scale: float = 1.0

    @property
    def height(self) -> float:
        return self.ascent + self.descent

    def draw(self, painter: QPainter, left: float, baseline: float) -> None:
        if self.run:
            painter.setFont(self.run[1])
            painter.drawText(QPointF(left, round(baseline)), self.run[0])
        if self.is_bar:
            level = round(baseline) + 0.5
            painter.drawLine(QLineF(left + 1, level, left + self.width - 1, level))
        if self.scale < 1:
            painter.save()
            painter.scale(self.scale, self.scale)
        for box, x, y in self.inner:
            box.draw(painter, left / self.scale + x, baseline / self.scale + y)
        if self.scale < 1:
            painter.restore()


class Typesetter:
    def __init__(self, base: QFont) -> None:
        self._upright = QFont(base)
        self._upright.setFamilies(_FAMILIES)
        self._upright.setStyleHint(QFont.StyleHint.Serif)
        self._upright.setPointSizeF(base.pointSizeF() * 1.08)
        self._italic = QFont(self._upright)
        self._italic.setItalic(True)
        self._metrics = QFontMetricsF(self._upright)
        self._italic_metrics = QFontMetricsF(self._italic)
        self._known: dict[tuple[Piece, ...], Box] = {}

    def clauses(self, formula: Formula) -> list[Box]:
        """The formula, cut before each operator: a line may break between these."""
        return [self._line(clause) for clause in _clauses(formula)]

    def _line(self, formula: Sequence[Piece]) -> Box:
        """Under a slider only the numbers change, so the rest is measured once."""
        key = tuple(formula)
        if key not in self._known:
            if len(self._known) > _MOST_KNOWN:
                self._known.clear()
            boxes = [box for piece in formula for box in self._boxes(piece)]
            self._known[key] = _in_a_row(boxes)
        return self._known[key]

    def _boxes(self, piece: Piece) -> list[Box]:
        if isinstance(piece, Ratio):
            return [self._fraction(self._line(piece.top), self._line(piece.bottom))]
        if isinstance(piece, Words):
            elide = Qt.TextElideMode.ElideMiddle
            room = _LONGEST_NAME_LINES * self._metrics.height()
            return [self._run(self._metrics.elidedText(one_line(piece.text), elide, room))]
        parts = enumerate(_SYMBOL.split(piece))
        return [self._run(text, italic=bool(at % 2)) for at, text in parts if text]

    def _run(self, text: str, italic: bool = False) -> Box:
        metrics = self._italic_metrics if italic else self._metrics
        run = (text, self._italic if italic else self._upright)
        return Box(metrics.horizontalAdvance(text), metrics.ascent(), metrics.descent(), run)

    def _fraction(self, top: Box, bottom: Box) -> Box:
        width = max(top.width, bottom.width) + 2 * _RULE_MARGIN
        bar = -round(self._metrics.xHeight() * 0.6)
        return _joined(
            (top, (width - top.width) / 2, bar - top.descent),
            (Box(width, 0, 0, is_bar=True), 0, bar),
            (bottom, (width - bottom.width) / 2, bar + bottom.ascent + 2),
        )


def wrapped(clauses: Sequence[Box], width: float) -> Box:
    """The clauses on as many lines as `width` takes, each line after the first indented."""
    lines: list[list[Box]] = [[]]
    used = 0.0
    for box in clauses:
        if used + box.width > width and lines[-1]:
            used = _INDENT
            lines.append([Box(_INDENT, 0, 0)])
        lines[-1].append(box)
        used += box.width
    return _stacked([_in_a_row(line) for line in lines])


def shrunk(box: Box, width: float) -> Box:
    """The box, made smaller where it has no place to break and is wider than `width`."""
    if not 0 < width < box.width:
        return box
    scale = width / box.width
    return Box(width, box.ascent * scale, box.descent * scale, inner=((box, 0, 0),), scale=scale)


def _clauses(formula: Formula) -> list[list[Piece]]:
    clauses: list[list[Piece]] = [[]]
    for piece in formula:
        parts: Sequence[Piece] = [piece]
        if isinstance(piece, str):
            parts = _BEFORE_OPERATOR.split(piece)
        clauses[-1].append(parts[0])
        clauses += [[part] for part in parts[1:]]
    return [clause for clause in clauses if any(clause)]


def _in_a_row(boxes: Sequence[Box]) -> Box:
    placed, left = [], 0.0
    for box in boxes:
        placed.append((box, left, 0.0))
        left += box.width
    return _joined(*placed)


def _stacked(lines: Sequence[Box]) -> Box:
    placed, top = [], -lines[0].ascent
    for line in lines:
        placed.append((line, 0.0, top + line.ascent))
        top += line.height + 2
    return _joined(*placed)


def _joined(*placed: tuple[Box, float, float]) -> Box:
    """One box from several, each with the place of its baseline's left end."""
    if len(placed) == 1 and placed[0][1:] == (0, 0):
        return placed[0][0]
    return Box(
        width=max(x + box.width for box, x, _ in placed),
        ascent=max(box.ascent - y for box, _, y in placed),
        descent=max(box.descent + y for box, _, y in placed),
        inner=placed,
    )
