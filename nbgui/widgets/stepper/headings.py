"""The table's headings: each step's number, name, symbol and plain line."""

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QHeaderView, QWidget

from nbcore.bayes.working import Stage
from nbgui import theme
from nbgui.widgets.painting import CENTER, TILE_RADIUS, paint_bar
from nbgui.widgets.stepper.cells import spans, write_fitted
from nbgui.widgets.stepper.content import Content
from nbgui.widgets.stepper.fonts import Fonts, advance
from nbgui.widgets.stepper.model import FIRST_FACTOR, WorkingModel
from nbgui.widgets.stepper.plan import HEADING_MARGIN, Heading, Plan


class Headings(QHeaderView):
    def __init__(self, model: WorkingModel, parent: QWidget) -> None:
        super().__init__(Qt.Orientation.Horizontal, parent)
        self._model = model
        self.shown: tuple[Content, Plan] | None = None
        self.setSectionsClickable(True)
        self.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.setMinimumSectionSize(1)

    def sizeHint(self) -> QSize:
        return QSize(0, self.shown[1].heading_height if self.shown else 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.shown is None:
            return
        content, plan = self.shown
        with QPainter(self.viewport()) as painter:
            for box, color in backdrops(self, self._model, plan):
                box.setHeight(self.height())
                paint_bar(painter, box, color, TILE_RADIUS)
                painter.fillRect(box.adjusted(0, TILE_RADIUS, 0, 0), QColor(color))
            painter.fillRect(0, self.height() - 1, self.width(), 1, QColor(theme.scheme().soft))
            for section, left, width in spans(self, event.rect().left(), event.rect().right()):
                self._paint_heading(painter, QRect(left, 0, width, 0), section, content, plan)

    def _paint_heading(
        self, painter: QPainter, rect: QRect, section: int, content: Content, plan: Plan
    ) -> None:
        space = QRect(rect.left(), HEADING_MARGIN, rect.width(), plan.fonts.disc)
        space.adjust(plan.padding, 0, -2, 0)
        if section in self._model.factors:
            name, *rest = content.factors[section - FIRST_FACTOR]
            write_fitted(painter, space, name, plan.fonts.strong, theme.scheme().text)
            _write_below(painter, space, rest, plan.fonts)
        elif column := self._model.column_at(section):
            self._paint_step(painter, space, column.stage, content, plan)

    def _paint_step(
        self, painter: QPainter, space: QRect, stage: Stage, content: Content, plan: Plan
    ) -> None:
        colors, fonts, step = theme.scheme(), plan.fonts, content.steps[stage]
        paint_disc(painter, space, stage, fonts, is_lit=stage is self._model.lit_stage)
        first, below = space.adjusted(fonts.disc + 6, 0, 0, 0), plan.lines[stage]
        second = QRect(space.left(), space.bottom() + 3, space.width(), fonts.line)
        title, symbol = {
            Heading.AFTER: (first, first.adjusted(advance(fonts.strong, step.title) + 6, 0, 0, 0)),
            Heading.UNDER: (first, second),
            Heading.OVER: (second, first),
        }[plan.form.heading]
        write_fitted(painter, title, step.title, fonts.strong, colors.text)
        write_fitted(painter, symbol, step.symbol, fonts.caption, colors.muted)
        if plan.form.heading is not Heading.AFTER:
            space = space.translated(0, fonts.line)
        _write_below(painter, space, list(below), fonts)


def backdrops(header: QHeaderView, model: WorkingModel, plan: Plan) -> list[tuple[QRect, str]]:
    """Flat boxes with their colours: a tile that groups the factors, and the lit step's tint."""

    def box(stage: Stage) -> QRect:
        section = model.section_of(stage)
        found = QRect(header.sectionViewportPosition(section), 0, header.sectionSize(section), 0)
        if stage is Stage.LIKELIHOOD and plan.factor_widths:
            found.setLeft(header.sectionViewportPosition(0) + plan.names_width + plan.widths[0])
            found.setWidth(plan.factor_room + plan.widths[stage])
        return found

    colors = theme.scheme()
    tile = [(box(Stage.LIKELIHOOD), colors.panel)] if plan.factor_widths else []
    return tile + ([(box(model.lit_stage), colors.tint)] if plan.widths[model.lit_stage] else [])


def paint_disc(painter: QPainter, box: QRect, stage: Stage, fonts: Fonts, *, is_lit: bool) -> None:
    """The step's number, at the left of the box."""
    colors = theme.scheme()
    disc = QRectF(box.left(), box.top() + (box.height() - fonts.disc) // 2, fonts.disc, fonts.disc)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colors.accent if is_lit else colors.line))
    painter.drawEllipse(disc)
    painter.setFont(fonts.strong)
    painter.setPen(QColor(colors.on_accent if is_lit else colors.text))
    painter.drawText(disc, CENTER, str(stage + 1))


def _write_below(painter: QPainter, above: QRect, lines: list[str], fonts: Fonts) -> None:
    space = QRect(above.left(), above.bottom() + 5, above.width(), fonts.line)
    for line in lines:
        write_fitted(painter, space, line, fonts.caption, theme.scheme().muted)
        space.translate(0, fonts.line)
