"""Shows one page, from any position in it, with the words that were searched for marked."""

from PySide6.QtCore import QEvent, QPoint, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent, QTextCursor
from PySide6.QtWidgets import QTextBrowser, QTextEdit

from nbgui import theme
from nbgui.colors import mixed
from nbgui.widgets.painting import TILE_RADIUS, paint_bar
from nbgui.window.manual.contents import TUTORIAL, title
from nbgui.window.manual.page import CODE_PADDING, Page, is_code

_ABOVE_HEADING = 12


class Reader(QTextBrowser):
    """A position is a count of characters, and so holds at any width and in either theme."""

    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.matches: list[QTextCursor] = []
        self._wanted = ""
        self.page = Page(TUTORIAL, self)
        self._show(self.page)

    @property
    def position(self) -> int:
        """Of the first line in sight."""
        if not self.verticalScrollBar().value():
            return 0
        return self.cursorForPosition(QPoint(0, _ABOVE_HEADING + 2)).position()

    def turn_to(self, name: str) -> None:
        if name != self.page.name:
            self._replace_page(name)

    def scroll_to(self, position: int) -> None:
        cursor, bar = QTextCursor(self.page), self.verticalScrollBar()
        cursor.setPosition(position)
        # A long page is laid out bit by bit, and the bar would learn its length too late.
        bar.setMaximum(max(int(self.page.size().height()) - self.viewport().height(), 0))
        self.setTextCursor(cursor)
        bar.setValue(bar.value() + self.cursorRect().top() - _ABOVE_HEADING if position else 0)

    def mark(self, wanted: str) -> None:
        self._wanted, self.matches = wanted, []
        found = self.page.find(wanted)
        while not found.isNull():
            self.matches.append(found)
            found = self.page.find(wanted, found)
        self._tint()

    def show_match(self, match: QTextCursor) -> None:
        if not self.viewport().rect().contains(self.cursorRect(match)):
            self.scroll_to(match.selectionStart())
            bar = self.verticalScrollBar()
            bar.setValue(bar.value() + self.cursorRect().top() - self.height() // 3)
        self.setTextCursor(match)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if theme.changed(event) and self.page.colors is not theme.scheme():
            position = self.position
            self._replace_page(self.page.name)
            self.scroll_to(position)

    def resizeEvent(self, event: QResizeEvent) -> None:
        position, is_reflowed = self.position, event.size().width() != event.oldSize().width()
        super().resizeEvent(event)
        if is_reflowed:
            self.page.fit(self.viewport().width(), self.devicePixelRatioF())
            self.scroll_to(position)

    def paintEvent(self, event: QPaintEvent) -> None:
        """Qt gives a block's background no padding, so that of code is painted here."""
        box, layout = QRectF(), self.page.documentLayout()
        with QPainter(self.viewport()) as painter:
            painter.translate(0, -self.verticalScrollBar().value())
            for block in self.page.code:
                box = box.united(layout.blockBoundingRect(block))
                if not is_code(block.next()):
                    margin = self.page.rootFrame().frameFormat().leftMargin()
                    box.setLeft(margin)
                    box.setRight(self.viewport().width() - margin)
                    box.adjust(0, -CODE_PADDING, 0, CODE_PADDING)
                    paint_bar(painter, box, theme.scheme().panel, TILE_RADIUS)
                    box = QRectF()
        super().paintEvent(event)

    def _replace_page(self, name: str) -> None:
        earlier, self.page = self.page, Page(name, self)
        self._show(self.page)
        earlier.deleteLater()

    def _show(self, page: Page) -> None:
        page.fit(self.viewport().width(), self.devicePixelRatioF())
        self.setDocument(page)
        self.setAccessibleName(title(page.name))
        self.mark(self._wanted)

    def _tint(self) -> None:
        colors, marks = theme.scheme(), []
        for match in self.matches:
            mark = QTextEdit.ExtraSelection()
            mark.cursor = match
            mark.format.setBackground(QColor(mixed(colors.page, colors.accent, 0.3)))
            marks.append(mark)
        self.setExtraSelections(marks)
