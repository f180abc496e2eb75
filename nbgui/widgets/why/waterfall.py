"""How each piece of evidence moves the odds between the winner and the runner-up."""

from PySide6.QtCore import QRectF, Signal
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from nbcore.insight.explanation import Explanation
from nbcore.insight.waterfall import FEW_BARS, Waterfall
from nbcore.wording import waterfall as wording
from nbgui import theme
from nbgui.widgets.buttons import button
from nbgui.widgets.layout import across, down
from nbgui.widgets.painting import CENTER, DOT_ROOM, RIGHT, paint_dot, write
from nbgui.widgets.picture_menu import PictureMenu
from nbgui.widgets.text import Text
from nbgui.widgets.why.waterfall_layout import GAP, Layout, box
from nbgui.widgets.why.waterfall_rows import ROW_HEIGHT, Rows

_MOST_BARS = 200
_TITLE_HEIGHT, _LINE_HEIGHT = 32, 20
_MENU_ROOM = 40
_TOWARDS = "towards "
# In a narrower picture, or with longer names, the legend gets a line of its own.
_ROOMY_WIDTH, _BRIEF_LETTERS = 780, 12


class WaterfallView(QWidget):
    """It reaches `GAP` past the page's text on both sides, which is where a line's ring goes."""

    # Carries a cell's place in the evidence.
    term_chosen = Signal(int)

    def __init__(self, subject: str) -> None:
        """`subject` heads the column of values, as “This row” does."""
        super().__init__()
        self._explanation: Explanation | None = None
        self._lists_all = False
        self.picture = _Picture(subject)
        self.rows = self.picture.rows
        self.rows.chosen.connect(self._choose)
        self.menu = _Menu(self.picture, self.rows)
        self.footnote = Text(size="caption", muted=True)
        self.more = button("", self._toggle, look="link")
        # The owner may add links of its own.
        self.foot = foot = across((self.footnote, 1), self.more, spacing=16)
        foot.setContentsMargins(GAP, 0, GAP, 0)
        self.footnote.setMinimumHeight(theme.scaled(_LINE_HEIGHT + 4))
        self.setLayout(down(self.picture, foot, spacing=0))

    def show_explanation(self, explanation: Explanation) -> None:
        self._explanation, count = explanation, len(explanation.moves)
        waterfall = Waterfall(explanation, _MOST_BARS if self._lists_all else FEW_BARS)
        self.picture.show_waterfall(waterfall)
        self.footnote.setText(wording.footnote(waterfall))
        every = f"all {count}" if count <= _MOST_BARS else f"the strongest {_MOST_BARS}"
        self.more.setText("Show fewer bars" if self._lists_all else f"Show {every} bars")
        self.more.setVisible(count > FEW_BARS)

    def _toggle(self) -> None:
        self._lists_all = not self._lists_all
        if self._explanation:
            self.show_explanation(self._explanation)

    def _choose(self, place: int) -> None:
        if (bar := self.rows.lines[place].bar) is None:
            return
        if len(bar.moves) > 1 and not self._lists_all:
            self._toggle()
        else:
            self.term_chosen.emit(bar.moves[0].term)


class _Picture(QWidget):
    """Paints the title, the legend and the headings itself, so that a copy has them too."""

    def __init__(self, subject: str) -> None:
        super().__init__()
        self._subject = subject
        self._waterfall: Waterfall | None = None
        self.rows = Rows()
        self.rows.setParent(self)
        self.rows.setAccessibleName("What moved the odds")

    def show_waterfall(self, waterfall: Waterfall) -> None:
        self._waterfall, found = waterfall, waterfall.explanation
        self.rows.show_lines(wording.lines(waterfall), (found.winner, found.runner_up))
        self.rows.setAccessibleName(wording.title(waterfall))
        self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._arrange()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._waterfall and (places := self.rows.places):
            with QPainter(self) as painter:
                painter.translate(GAP, 0)
                self._paint_title(painter, self._waterfall)
                self._paint_headings(painter, self._waterfall, places)

    @property
    def _is_roomy(self) -> bool:
        classes = self._waterfall.explanation.model.classes if self._waterfall else ()
        are_brief = all(len(name) <= _BRIEF_LETTERS for name in classes)
        return are_brief and self.width() >= theme.scaled(_ROOMY_WIDTH)

    def _arrange(self) -> None:
        if self._waterfall is None:
            return
        top = theme.scaled(_TITLE_HEIGHT + _LINE_HEIGHT * (1 if self._is_roomy else 2))
        height = len(self.rows.lines) * theme.scaled(ROW_HEIGHT)
        self.rows.places = Layout(self._waterfall, self.rows.lines, self.width() - 2 * GAP)
        self.rows.setGeometry(0, top, self.width(), height)
        self.setFixedHeight(top + height)
        self.update()
        self.rows.viewport().update()

    def _paint_title(self, painter: QPainter, waterfall: Waterfall) -> None:
        title = QRectF(0, 0, self.width() - GAP - _MENU_ROOM, theme.scaled(_TITLE_HEIGHT))
        measure = QFontMetrics(theme.font("heading")).horizontalAdvance
        if self._is_roomy:
            taken = min(measure(wording.title(waterfall)) + 3 * GAP, title.width() * 0.55)
            start = self._paint_legend(painter, waterfall, title.adjusted(taken, 0, 0, 0))
            title.setRight(start - 2 * GAP)
        else:
            line = QRectF(0, title.bottom() - 4, title.width(), theme.scaled(_LINE_HEIGHT))
            self._paint_legend(painter, waterfall, line)
        # The names give way, and not the words between them.
        titles = [wording.title(waterfall, letters) for letters in range(60, 4, -2)]
        fitting = next((each for each in titles if measure(each) < title.width()), titles[-1])
        painter.setFont(theme.font("heading"))
        write(painter, title, fitting, theme.scheme().text)

    def _paint_legend(self, painter: QPainter, waterfall: Waterfall, room: QRectF) -> float:
        """At the right of the `room` if that is beside the title. Gives where it starts."""
        colors, classes = theme.scheme(), waterfall.explanation.model.classes
        painter.setFont(theme.font("caption"))
        measure, sides = painter.fontMetrics().horizontalAdvance, self.rows.sides[::-1]
        lead = DOT_ROOM + measure(_TOWARDS)
        widths = [lead + measure(classes[at]) + 2.0 for at in sides]
        if sum(widths) + 2 * GAP > room.width():
            widths = [min(each, room.width() / 2 - GAP) for each in widths]
        start = room.right() - sum(widths) - 2 * GAP if self._is_roomy else room.left()
        entry = QRectF(start, room.top(), 0, room.height())
        for at, width in zip(sides, widths, strict=True):
            entry.setWidth(width)
            paint_dot(painter, entry, colors.class_color(at))
            write(painter, entry.adjusted(DOT_ROOM, 0, 0, 0), _TOWARDS, colors.text)
            write(painter, entry.adjusted(lead, 0, 0, 0), classes[at], colors.text)
            entry.moveLeft(entry.right() + 2 * GAP)
        return start

    def _paint_headings(self, painter: QPainter, waterfall: Waterfall, places: Layout) -> None:
        height, ink = theme.scaled(_LINE_HEIGHT), theme.scheme().muted
        top = self.rows.y() - height
        painter.setFont(theme.font("caption"))
        write(painter, box(places.names, top, height), "Column", ink)
        write(painter, box(places.values, top, height), self._subject, ink)
        write(
            painter, box(places.shares, top, height), wording.share_heading(waterfall), ink, RIGHT
        )
        for x, text in places.ticks:
            width = painter.fontMetrics().horizontalAdvance(text) + 2
            write(painter, QRectF(x - width / 2, top, width, height), text, ink, CENTER)


class _Menu(PictureMenu):
    """What is kept shows neither the pointer's line nor the keys'."""

    def __init__(self, picture: QWidget, rows: Rows) -> None:
        super().__init__(picture, "waterfall")
        self._rows = rows

    def draw(self, painter: QPainter) -> None:
        self._rows.shows_highlights = False
        super().draw(painter)
        self._rows.shows_highlights = True
