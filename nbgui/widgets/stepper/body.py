"""Paints the table's rows: figures, the signs between them, and the bracket to the normalizer."""

from PySide6.QtCore import QLineF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QTableView

from nbcore.bayes.working import Highlight, Stage
from nbgui import theme
from nbgui.colors import mixed
from nbgui.widgets.painting import (
    CENTER,
    CONTROL_RADIUS,
    DOT_ROOM,
    TILE_RADIUS,
    paint_bar,
    paint_dot,
    paint_focus,
)
from nbgui.widgets.stepper.cells import paint_cells, write_fitted
from nbgui.widgets.stepper.fonts import advance
from nbgui.widgets.stepper.headings import backdrops, paint_disc
from nbgui.widgets.stepper.model import Cell, WorkingModel
from nbgui.widgets.stepper.plan import Plan


class Body:
    """For one paint. Lit cells differ by more than colour: bold, or in a dashed outline."""

    def __init__(self, view: QTableView, model: WorkingModel, plan: Plan, in_view: range) -> None:
        """`in_view` holds the sections of the factors that are."""
        assert model.working is not None
        self._view, self._model, self._plan = view, model, plan
        self._colors, self._fonts = theme.scheme(), plan.fonts
        self._rows = model.rowCount() - 1
        self._sections = [model.section_of(stage) for stage in Stage]
        times = "+" if model.working.in_logs else "×"
        self._signs = {1: times, self._sections[Stage.LIKELIHOOD]: "="}
        # Factors have their own sum: prior × factors = likelihood = joint would be false.
        if in_view:
            self._signs = dict.fromkeys(in_view, times)
            last = "=" if plan.widths[Stage.LIKELIHOOD] else ""
            self._signs[in_view[-1]] = last if in_view.stop == model.factors.stop else times

    def paint(self, event: QPaintEvent) -> None:
        view = self._view
        end = view.rowViewportPosition(self._rows - 1) + self._plan.row_height
        with QPainter(view.viewport()) as painter:
            for box, color in backdrops(view.horizontalHeader(), self._model, self._plan):
                box.setHeight(min(end, view.viewport().height()))
                paint_bar(painter, box, color, TILE_RADIUS)
                painter.fillRect(box.adjusted(0, 0, 0, -TILE_RADIUS), QColor(color))
            if self._plan.form.sums_below:
                self._paint_sum(painter, end)
            elif self._plan.widths[Stage.NORMALIZER]:
                self._paint_normalizer(painter, min(end, view.viewport().height()))
        paint_cells(view, event, self._paint_cell)

    def _paint_cell(
        self, painter: QPainter, rect: QRect, row: int, section: int, has_focus: bool
    ) -> None:
        plan, colors = self._plan, self._colors
        if row < self._rows and section != self._sections[Stage.NORMALIZER]:
            cell = self._model.cell(row, section)
            is_bracketed = section == self._sections[Stage.JOINT] and not plan.form.sums_below
            if row:
                length = rect.width() - (plan.sign_room + 4) * is_bracketed
                painter.fillRect(rect.left(), rect.top(), length, 1, QColor(colors.line))
            first = self._first_line(rect)
            if section:
                is_last = section == self._sections[Stage.POSTERIOR]
                has_sign = is_bracketed or section in self._signs
                box = rect.adjusted(0, 0, -plan.sign_room * has_sign, 0)
                self._paint_figure(painter, box, cell, plan.posterior_font if is_last else None)
            else:
                paint_dot(
                    painter, first, colors.bar if self._model.is_crowd else colors.class_color(row)
                )
                first.adjust(DOT_ROOM, 0, 0, 0)
                write_fitted(painter, first, cell.text, self._fonts.body, colors.text)
            if sign := self._signs.get(section):
                first.setLeft(rect.right() - plan.sign_room)
                painter.setFont(self._fonts.body)
                painter.setPen(QColor(colors.muted))
                painter.drawText(first, CENTER, sign)
        if has_focus:
            paint_focus(painter, rect, CONTROL_RADIUS)

    def _first_line(self, rect: QRect) -> QRect:
        return rect.adjusted(0, 0, 0, -self._fonts.line * self._plan.has_notes)

    def _paint_figure(
        self, painter: QPainter, box: QRect, cell: Cell, font: QFont | None = None
    ) -> None:
        colors, fonts, plan = self._colors, self._fonts, self._plan
        # An outline round a question mark would look like a box to type in.
        if cell.highlight is Highlight.USED and "?" not in cell.text:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(colors.accent), 1, Qt.PenStyle.DashLine))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            outline = QRectF(box).adjusted(plan.padding - 4.5, 3.5, -0.5, -2.5)
            painter.drawRoundedRect(outline, 4, 4)
        is_lit = cell.highlight is Highlight.WORKED_OUT
        font = (font or fonts.strong) if is_lit else fonts.body
        space = self._first_line(box).adjusted(plan.padding, 0, 0, 0)
        ink = colors.muted if cell.highlight is Highlight.TO_COME else colors.text
        write_fitted(painter, space, cell.text, font, ink)
        if cell.mark:
            self._paint_mark(painter, space.adjusted(advance(font, cell.text) + 4, 0, 0, 0), cell)
        # A sum that is cut short would mislead. The tooltip has it whole.
        room = space.width()
        if plan.has_notes and cell.note and advance(fonts.caption, cell.note) <= room:
            below = QRect(space.left(), space.center().y() + fonts.line * 2 // 3, room, fonts.line)
            write_fitted(painter, below, cell.note, fonts.caption, colors.muted)

    def _paint_mark(self, painter: QPainter, space: QRect, cell: Cell) -> None:
        colors, fonts = self._colors, self._fonts
        top = space.top() + (space.height() - fonts.line) / 2
        pill = QRectF(space.left(), top, fonts.mark_width(cell.mark), fonts.line)
        is_lit = cell.highlight is Highlight.WORKED_OUT
        paint_bar(painter, pill, mixed(colors.tint, colors.text, 0.1) if is_lit else colors.line, 4)
        painter.setFont(fonts.mark)
        painter.setPen(QColor(colors.text))
        painter.drawText(pill, CENTER, cell.mark)

    def _column(self, stage: Stage, top: int) -> QRect:
        view, section = self._view, self._sections[stage]
        left = view.columnViewportPosition(section)
        return QRect(left, top, view.columnWidth(section), self._plan.row_height)

    def _paint_normalizer(self, painter: QPainter, height: int) -> None:
        """Halfway down the rows in view, wherever they are scrolled to."""
        plan = self._plan
        box = self._column(Stage.NORMALIZER, (height - plan.row_height) // 2)
        cell = self._model.cell(0, self._sections[Stage.NORMALIZER])
        self._paint_figure(painter, box.adjusted(0, 0, -4, 0), cell)
        level = self._first_line(QRect(0, 0, 1, plan.row_height)).center().y() + 0.5
        top, bottom = level, height - plan.row_height + level
        middle, upright = box.top() + level, box.left() - plan.sign_room // 2 + 2.5
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QColor(self._colors.edge))
        arms = [QLineF(upright - plan.padding // 2, y, upright, y) for y in (top, bottom)]
        stem = QLineF(upright, middle, box.left() + plan.padding // 4, middle)
        painter.drawLines([*arms, QLineF(upright, top, upright, bottom), stem])

    def _paint_sum(self, painter: QPainter, top: int) -> None:
        """Under the joints, with its heading to the left."""
        colors, fonts = self._colors, self._fonts
        box, section = self._column(Stage.JOINT, top), self._sections[Stage.NORMALIZER]
        title, symbol = self._model.heading(section)
        lead = fonts.disc + advance(fonts.strong, title) + advance(fonts.caption, symbol) + 16
        label = QRect(max(box.left() - lead, 4), top, lead, box.height())
        is_lit = self._model.lit_stage is Stage.NORMALIZER
        if is_lit:
            paint_bar(painter, label.united(box).adjusted(-4, 1, 0, 0), colors.tint, CONTROL_RADIUS)
        painter.fillRect(0, top, box.right(), 1, QColor(colors.soft))
        paint_disc(painter, label, Stage.NORMALIZER, fonts, is_lit=is_lit)
        label.adjust(fonts.disc + 6, 0, 0, 0)
        write_fitted(painter, label, title, fonts.strong, colors.text)
        label.adjust(advance(fonts.strong, title) + 6, 0, 0, 0)
        write_fitted(painter, label, symbol, fonts.caption, colors.muted)
        self._paint_figure(painter, box.adjusted(0, 0, -2, 0), self._model.cell(0, section))
