"""The chosen column's profile: its spread or levels, its missing cells, and the rates along it."""

from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from nbcore.insight.looking import Look
from nbcore.insight.parts import Part
from nbcore.insight.profile import Profile, profile
from nbcore.messages import counted
from nbcore.wording import profiles as wording
from nbgui.tabs.classify.data import queries
from nbgui.tabs.classify.data.looks import Looks
from nbgui.tasks import Job
from nbgui.widgets.buttons import allow, button
from nbgui.widgets.chooser import chooser, set_items
from nbgui.widgets.layout import SnugArea, across, caption, down, keep_room, panel
from nbgui.widgets.rate_bars import RateBars
from nbgui.widgets.text import Name, Text, tooltip

_MOST_FACTS = 4
# For so long the last profile stays up, so that a quick one comes with no flicker.
_PATIENCE_MILLISECONDS = 200
# The bars' highlight reaches so far out beside the text.
_INSET = 4


class ProfilePane(QWidget):
    pair_asked = Signal()
    # Carries a Query.
    rows_asked = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._job = Job(self, "views")
        self._patience = QTimer(self, singleShot=True, interval=_PATIENCE_MILLISECONDS)
        self._patience.timeout.connect(self._say_counting)
        self._wanted: Look | None = None
        self._shown: tuple[Look, Profile] | None = None
        # The class that the form takes for the positive one, and the one that was picked here.
        self._positive: str | None = None
        self._picked: str | None = None
        self.title, self.subtitle = Name(size="heading"), Text(size="caption", muted=True)
        self._facts = [(caption("", muted=True), Text()) for _ in range(_MOST_FACTS)]
        self.missing = button("", self._list_missing, "List these rows.", look="link")
        tip = "Cells that lie far from all the others, and may be slips. List their rows."
        self.wild = button("", self._list_wild, tip, look="link")
        self._counts = [
            (caption("Missing", muted=True), self.missing),
            (caption("Wild", muted=True), self.wild),
        ]
        self.followed = chooser("Class", "The class whose rates are shown.", letters=4)
        self.followed.textActivated.connect(self._pick)
        self._class_row = panel(across(caption("Class", muted=True), (self.followed, 1)))
        self.bars = RateBars(lists_rows=True)
        self.bars.chosen.connect(self._list_bar)
        self._remarks = Text(size="caption", muted=True)
        tip = "Plot this column against another one, or count the two in a table."
        self.pair = button("Plot against another column", self.pair_asked.emit, tip, look="link")
        self._lay_out()

    def _lay_out(self) -> None:
        facts = QGridLayout()
        facts.setHorizontalSpacing(8)
        facts.setVerticalSpacing(2)
        for at, (title, figure) in enumerate([*self._facts, *self._counts]):
            facts.addWidget(title, at, 0, Qt.AlignmentFlag.AlignTop)
            if isinstance(figure, Text):
                figure.setAlignment(Qt.AlignmentFlag.AlignRight)
                figure.setContentsMargins(0, 0, 3, 0)  # In line with a link's text.
                facts.addWidget(figure, at, 1)
            else:
                title.setMinimumHeight(22)
                facts.addWidget(figure, at, 1, Qt.AlignmentFlag.AlignRight)
            title.hide()
            figure.hide()
        facts.setColumnStretch(1, 1)
        facts.setContentsMargins(_INSET, 0, 1, 4)
        for part in (self._class_row, self._remarks):
            part.setContentsMargins(_INSET, 4, _INSET, 0)
        self._class_row.hide()
        body = down(facts, self._class_row, self.bars, self._remarks, spacing=4)
        body.addStretch(1)
        body.setContentsMargins(12, 0, 12, 0)
        self._body = panel(body)
        keep_room(self._body)
        self._area = SnugArea(panel(down(self._body)))
        head = down(self.title, self.subtitle, spacing=2)
        head.setContentsMargins(16, 4, 12, 0)
        foot = across(self.pair, None)
        foot.setContentsMargins(13, 0, 0, 0)
        self.setLayout(down(head, (self._area, 1), foot))

    def show_column(self, looks: Looks, name: str) -> None:
        look, rule = looks.of(name), looks.form.rule
        self._positive = rule.positive if rule else None
        allow(self.pair, len(looks.columns) > 1, "The table has no other column.")
        if look != self._wanted:
            self._wanted = look
            self._job.cancel()
            self._catch_up()

    def mark(self, query: queries.Query | None) -> None:
        """Shows which bar's rows are listed."""
        is_own = query and self._wanted and query.columns[:1] == [self._wanted.name]
        self.bars.mark(query.bar if query and is_own else None)

    def showEvent(self, event: QShowEvent) -> None:
        self._catch_up()

    def _catch_up(self) -> None:
        look = self._wanted
        if look is None or self._job.running or (self._shown and self._shown[0] == look):
            return
        if self.isVisible():
            self._job.start(partial(profile, look), partial(self._show, look))
            self._patience.start()
        else:
            self._say_counting()

    def _say_counting(self) -> None:
        if self._wanted and not (self._shown and self._shown[0] == self._wanted):
            self._shown = None
            self.title.setText(self._wanted.name)
            self.subtitle.setText("Counting…")
            self._body.hide()

    def _show(self, look: Look, found: Profile) -> None:
        if self.title.text() != look.name:
            self._area.verticalScrollBar().setValue(0)
        self._shown = look, found
        self._body.show()
        self.title.setText(look.name)
        self.subtitle.setText(wording.subtitle(look, found))
        facts = wording.facts(look, found)
        for at, (title, figure) in enumerate(self._facts):
            fact = facts[at] if at < len(facts) else wording.Fact("", "")
            for label, text in ((title, fact.title), (figure, fact.text)):
                label.setText(text)
                label.setToolTip(tooltip(fact.tip))
                label.setVisible(bool(text))
        self.missing.setText(wording.missing_cells(found.missing, look.counting.size))
        self.wild.setText(counted(found.wild, "cell"))
        for (title, link), count in zip(self._counts, (found.missing, found.wild), strict=True):
            link.setAccessibleName(f"{title.text()}: {link.text()}")
            title.setVisible(count > 0)
            link.setVisible(count > 0)
        self._remarks.setText(wording.remarks(look, found))
        self._remarks.setVisible(bool(self._remarks.text()))
        self._show_bars(look, found)

    def _show_bars(self, look: Look, found: Profile) -> None:
        counting, rates = look.counting, found.rates
        classes, target = counting.classes, counting.target
        has_rates = bool(classes) and not look.is_target
        self._class_row.setVisible(has_rates and len(classes) > 2 and bool(rates.bands))
        self.bars.setVisible(bool(rates.bands))
        if not rates.bands:
            self.bars.show_rates(None)
        elif target and has_rates:
            index = counting.class_named(self._picked if len(classes) > 2 else self._positive)
            index = rates.most_varied() if index is None else index
            set_items(self.followed, classes, index)
            self.bars.show_rates(wording.BriefRates(rates, target.name, classes, index))
        else:
            self.bars.show_rates(wording.Shares(rates, look.name, classes, 0))

    def _pick(self, name: str) -> None:
        self._picked = name
        if self._shown:
            self._show_bars(*self._shown)

    def _list_bar(self, part: Part) -> None:
        self.rows_asked.emit(queries.behind_bar(self.title.text(), part))

    def _list_missing(self) -> None:
        self.rows_asked.emit(queries.missing_in(self.title.text()))

    def _list_wild(self) -> None:
        self.rows_asked.emit(queries.wild_in(self.title.text()))
