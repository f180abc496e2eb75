"""The manual's window: the list of pages, a search of them all, and the way back."""

from PySide6.QtCore import QSignalBlocker, QSize, Qt, QUrl
from PySide6.QtGui import QGuiApplication, QKeySequence, QShortcut
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from nbgui import theme
from nbgui.widgets.buttons import allow, icon_button
from nbgui.widgets.find_field import find_field
from nbgui.widgets.layout import across, down, rule, surface
from nbgui.widgets.text import Text
from nbgui.window.manual import contents
from nbgui.window.manual.page import words_of
from nbgui.window.manual.reader import Reader

_USUAL_SIZE, _LIST_WIDTH = QSize(1100, 720), 256
_PAGE = Qt.ItemDataRole.UserRole
# One letter is on every line.
_LEAST_LETTERS = 2


class Manual(QWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowTitle("nbgui manual")
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self._trail: list[tuple[str, int]] = []
        self._has_been_open = False
        self.reader = Reader()
        self.reader.anchorClicked.connect(lambda url: self.follow(url.toString()))
        self.back_button = icon_button("arrow-left", "Back", self._go_back)
        self.search = find_field("Find in the manual")
        self.search.setClearButtonEnabled(True)
        self.search.textChanged.connect(self._find)
        self.search.returnPressed.connect(self._find_on)
        self.found = Text("", "caption", muted=True)
        self.pages = QListWidget()
        self.pages.setAccessibleName("Pages")
        self.pages.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.pages.currentItemChanged.connect(self._choose)
        head = across(self.back_button, (self.search, 1), spacing=4)
        side = surface("side", down(head, self.found, (self.pages, 1), margin=12))
        side.setFixedWidth(theme.scaled(_LIST_WIDTH))
        self.setLayout(across(side, rule(upright=True), (self.reader, 1), spacing=0))
        self.setMinimumSize(theme.scaled(640), 360)
        self.resize(_USUAL_SIZE.boundedTo(parent.screen().availableSize() * 0.9))
        for key, effect in (
            (QKeySequence.StandardKey.Back, self._go_back),
            (QKeySequence.StandardKey.Find, self._begin_search),
            (QKeySequence.StandardKey.Close, self.close),
            (QKeySequence.StandardKey.Cancel, self.close),
        ):
            QShortcut(key, self).activated.connect(effect)
        # Else it would always lie over the window that it tells of. `winId` would make that
        # window's parts native, and their menus would lose their parent.
        self.create()
        self.windowHandle().setTransientParent(None)  # type: ignore[arg-type]
        self._list_pages()

    def open_at(self, link: str) -> None:
        """Where that page is open already, the reader's place in it is kept."""
        self.search.clear()
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.show()
        if link != self.reader.page.name:
            self.follow(link)
        if not self._has_been_open:  # Nobody has seen the page that it was made with.
            self._trail.clear()
        self._has_been_open = True
        self._show_place()
        self.reader.setFocus()
        self.raise_()
        self.activateWindow()

    def follow(self, link: str) -> None:
        """As a page writes it: `page.md`, `page.md#heading` or `#heading`."""
        url = QUrl(link)
        name = url.path() or self.reader.page.name
        if url.isRelative() and name in contents.sources():
            self._turn_to(name)
            self.reader.scroll_to(self.reader.page.anchors.get(url.fragment(), 0))

    @property
    def _wanted(self) -> str:
        wanted = self.search.text().strip().lower()
        return wanted if len(wanted) >= _LEAST_LETTERS else ""

    def _turn_to(self, name: str) -> None:
        self._trail.append((self.reader.page.name, self.reader.position))
        self.reader.turn_to(name)
        self._show_place()

    def _go_back(self) -> None:
        if self._trail:
            name, position = self._trail.pop()
            self.reader.turn_to(name)
            self.reader.scroll_to(position)
            self._show_place()

    def _choose(self, item: QListWidgetItem | None) -> None:
        if item and item.data(_PAGE) not in (None, self.reader.page.name):
            self.follow(item.data(_PAGE))
            if self.reader.matches:
                self.reader.show_match(self.reader.matches[0])

    def _show_place(self) -> None:
        listed, name = self._listed(), self.reader.page.name
        with QSignalBlocker(self.pages):
            self.pages.setCurrentRow(listed.index(name) if name in listed else -1)
        allow(self.back_button, self._trail, "There is no page to go back to.")

    def _listed(self) -> list[str | None]:
        """A group's heading is no page."""
        return [self.pages.item(row).data(_PAGE) for row in range(self.pages.count())]

    def _list_pages(self) -> None:
        wanted = self._wanted
        with QSignalBlocker(self.pages):
            self.pages.clear()
            for group, names in contents.groups().items():
                if names := [name for name in names if not wanted or wanted in words_of(name)]:
                    heading = QListWidgetItem(group, self.pages)
                    heading.setFlags(Qt.ItemFlag.NoItemFlags)
                    heading.setFont(theme.font("caption", strong=True))
                for name in names:
                    count = f" ({words_of(name).count(wanted)})" if wanted else ""
                    item = QListWidgetItem(f"   {contents.title(name)}{count}", self.pages)
                    item.setData(_PAGE, name)
        self.found.setVisible(bool(wanted))
        self.found.setText(
            "Return goes to the next match."
            if self.pages.count()
            else "No page has that. Try a shorter word."
        )
        self._show_place()

    def _begin_search(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def _find(self) -> None:
        self._list_pages()
        self.reader.mark(self._wanted)
        if matches := self.reader.matches:
            ahead = (each for each in matches if each.position() > self.reader.position)
            self.reader.show_match(next(ahead, matches[0]))

    def _find_on(self) -> None:
        """Goes to the next match, or with Shift the one before; from a page's last, to the next."""
        names = list(filter(None, self._listed()))
        if not (self._wanted and names):
            return
        held = QGuiApplication.keyboardModifiers()
        step = -1 if held & Qt.KeyboardModifier.ShiftModifier else 1
        here, name = self.reader.textCursor().position(), self.reader.page.name
        further = [x for x in self.reader.matches[::step] if (x.position() - here) * step > 0]
        if not further:
            self._turn_to(names[(names.index(name) + step) % len(names) if name in names else 0])
            further = self.reader.matches[::step]
        self.reader.show_match(further[0])
