"""All posteriors as a list, for a graph that is too large to read."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut

from nbcore.networks.editing import only_moved
from nbcore.networks.exact import Beliefs, infer
from nbcore.networks.network import Network
from nbcore.networks.posteriors import Posteriors
from nbcore.wording.networks import posteriors_opening
from nbgui.tabs.networks.canvas import Canvas
from nbgui.tabs.networks.document import Document
from nbgui.tabs.networks.page import Page
from nbgui.tabs.networks.posterior_list import PosteriorList
from nbgui.tasks import Job
from nbgui.widgets.buttons import icon_button
from nbgui.widgets.find_field import find_field
from nbgui.widgets.layout import across
from nbgui.widgets.pages import Segments
from nbgui.widgets.text import Text
from nbgui.widgets.verdict import Empty


class PosteriorsPage(Page):
    # Enough for its four columns in a small window.
    wanted_width = 510

    def __init__(self, document: Document, canvas: Canvas) -> None:
        super().__init__(document)
        self._canvas = canvas
        self._job = Job(self, "views")
        # The beliefs with no evidence, and the network that they are of.
        self._priors: tuple[Network, Beliefs | None] = Network(), None
        self.search = find_field("Find")
        self.search.setAccessibleName("Find a node or a state")
        self.order = Segments("The order of the nodes", "By name", "By change")
        self.grid = PosteriorList("Every state's posterior", document.inquiry, has_changes=True)
        self.none_found = Text("No node or state has that in its name.", muted=True)
        self.none_found.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        self.copy_button = icon_button("copy", "Copy the list", self.grid.copy_all)
        self.arrange(
            across((self.search, 1), self.order, self.copy_button),
            (self.grid, 1),
            (self.none_found, 1),
            empty=Empty("list", "No nodes yet", "Add a node, and its states are listed here."),
        )
        self.search.textChanged.connect(self._list_again)
        self.order.currentChanged.connect(self._list_again)
        self.search.returnPressed.connect(self.grid.enter)
        down = QShortcut(QKeySequence(Qt.Key.Key_Down), self.search, self.grid.enter)
        down.setContext(Qt.ShortcutContext.WidgetShortcut)
        self.grid.moved_to.connect(self._show_node)
        canvas.current_changed.connect(self._follow_canvas)
        document.replaced.connect(self.search.clear)

    def refresh(self) -> None:
        inquiry = self.document.inquiry
        self.show_empty(not inquiry.network)
        self._find_priors()
        shown = Posteriors(inquiry.network, inquiry.evidence, inquiry.beliefs, self._priors[1])
        self.verdict.say(*posteriors_opening(shown))
        self._list(shown)
        self._follow_canvas()

    def _find_priors(self) -> None:
        inquiry, network = self.document.inquiry, self.document.network
        if not inquiry.evidence and inquiry.beliefs:
            self._job.cancel()
            self._priors = network, inquiry.beliefs
        elif not only_moved(self._priors[0], network):
            self._priors = network, None
            # Where they are out of reach, the list goes without changes.
            take = partial(self._take_priors, network)
            self._job.start(partial(infer, network, {}), take, lambda _: None)

    def _take_priors(self, network: Network, beliefs: Beliefs) -> None:
        self._priors = network, beliefs
        self.invalidate()

    def _list_again(self) -> None:
        self._list(self.grid.shown)

    def _list(self, shown: Posteriors) -> None:
        lines = shown.found(self.search.text(), by_change=self.order.currentIndex() == 1)
        self.grid.show_lines(shown, lines)
        self.grid.setVisible(len(lines) > 0)
        self.none_found.setVisible(len(lines) == 0)

    def _show_node(self, line: int) -> None:
        self._canvas.go_to(self.grid.shown.lines[line][0])

    def _follow_canvas(self) -> None:
        name, line, lines = self._canvas.current, self.grid.line, self.grid.shown.lines
        if self.isVisible() and (line is None or lines[line][0] != name):
            self.grid.move_to(next((at for at, each in enumerate(lines) if each[0] == name), None))
