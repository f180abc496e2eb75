"""Step 2: the column to predict, and how many rows each class has."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from nbcore.messages import Cure, Refusal
from nbcore.model.target import ClassCounts, class_counts
from nbgui.session.analysis import Analysis
from nbgui.store import Store
from nbgui.tabs.classify.cures import BANDS, CURED_BY_BANDS
from nbgui.tabs.classify.settings.class_mix import ClassMix
from nbgui.tabs.classify.settings.steps import step_title
from nbgui.tasks import Job
from nbgui.widgets.banner import Offer
from nbgui.widgets.buttons import button, with_menu
from nbgui.widgets.chooser import chooser, set_items
from nbgui.widgets.layout import down
from nbgui.widgets.notices import Notes
from nbgui.widgets.terms import TermLink


class TargetBox(QWidget):
    bands_asked = Signal()
    # Carries the name of a target that needs bands.
    measurement_found = Signal(str)

    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store, self._counting = store, Job(self, "views")
        self._classes: ClassCounts | None = None
        self._is_counted = False
        self.chooser = chooser("Target", "The column to predict. Its values are the classes.")
        self.chooser.setPlaceholderText("The column to predict")
        self.chooser.activated.connect(self._pick)
        self.mix, self._fault = ClassMix(), Notes(self)
        classes = button("Classes", tip="Name, merge or make the target's classes", look="link")
        self.menu = with_menu(classes)
        title = step_title(2, TermLink("Target", "target", strong=True), classes)
        self.setLayout(down(title, self.chooser, self.mix, spacing=4))
        store.watch_analysis(_what_is_counted, self._count)
        store.watch_analysis(lambda now: now.form.classes, self._supply)

    def _pick(self) -> None:
        if (target := self.chooser.currentText()) != self._store.form.target:
            self._store.fill_in(self._store.form.with_target(target))

    def _force(self) -> None:
        self._store.fill_in(self._store.form.with_target(self._store.form.target, forced=True))

    def _count(self, now: Analysis) -> None:
        names, target, forced = now.table.names, now.form.target, now.form.forced
        set_items(self.chooser, names, -1 if target is None else names.index(target))
        self._counting.cancel()
        self._is_counted = False
        self.mix.say("Its values become the classes")
        self._fault.dismiss()
        if target is not None:
            column, name = now.table.column(target), now.form.weights_column
            count = partial(class_counts, column, forced, now.table.column(name) if name else None)
            self._counting.start(lambda _: count(), self._show, self._refused)

    def _show(self, found: ClassCounts) -> None:
        self.mix.show_classes(found)
        self._counted(found)

    def _refused(self, refusal: Refusal) -> None:
        offer: Offer | None = None
        if refusal.cure in CURED_BY_BANDS:
            offer = BANDS, self.bands_asked.emit
            self.measurement_found.emit(self.chooser.currentText())
        elif refusal.cure is Cure.TARGET_AS_CLASSES:
            offer = "Use anyway", self._force
        self.mix.say("Its values cannot be the classes", is_fault=True)
        self._fault.say(refusal.message, offer, "error")
        self._counted(None)

    def _counted(self, classes: ClassCounts | None) -> None:
        self._classes, self._is_counted = classes, True
        if now := self._store.session.analysis:
            self._supply(now)

    def _supply(self, now: Analysis) -> None:
        """Undo may bring back a form from before the counting was done."""
        if self._is_counted and (form := now.form.with_classes(self._classes)) != now.form:
            self._store.derive(analysis=now.with_form(form))


def _what_is_counted(now: Analysis) -> object:
    return now.table, now.form.target, now.form.forced, now.form.weights_column
