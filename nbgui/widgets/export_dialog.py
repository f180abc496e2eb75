"""Asks what an export of predictions should hold, with a live preview of its first rows."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSignalBlocker, QSize, Qt, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QGridLayout,
    QLayout,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QSizePolicy,
    QSpinBox,
    QWidget,
)

from nbcore.arrays import Ints
from nbcore.exporting.listing import Listing, identifier
from nbcore.exporting.options import MOST_REASONS, PREDICTED, ExportOptions
from nbcore.exporting.preview import Preview
from nbcore.insight.judged import Judged, Tested
from nbcore.messages import Refusal, quoted, shortened
from nbgui.tasks import Job
from nbgui.widgets.banner import Banner
from nbgui.widgets.buttons import allow, button
from nbgui.widgets.chooser import chooser
from nbgui.widgets.form_dialog import FormDialog
from nbgui.widgets.grid import Grid
from nbgui.widgets.grid_model import GridColumn
from nbgui.widgets.layout import across, caption, down
from nbgui.widgets.text import Text, menu_text, tooltip

_USUAL_TOP = 100
_MOST_ROWS = 2**31 - 1
_STATES = {True: Qt.CheckState.Checked, False: Qt.CheckState.Unchecked}
_PAST_ROWS = (
    "These are past rows, whose answer is already known. For a list of new rows, classify a file "
    "in Predict."
)

Doubt = Callable[[ExportOptions], str]
"""Why an export with these options may mislead; else nothing."""


class ExportDialog(FormDialog):
    chosen = Signal(object)

    def __init__(
        self,
        parent: QWidget,
        title: str,
        judged: Judged,
        entries: Ints,
        options: ExportOptions,
        doubt: Doubt,
    ) -> None:
        """`entries` are the listed ones, in their order. It opens with these `options`."""
        super().__init__(parent, title, QSize(860, 560))
        self._judged, self._entries, self._previewing = judged, entries, Job(self, "views")
        self._doubt_of, self._identifier = doubt, identifier(judged)
        self.about, self.doubt = Banner("note"), Banner("warning")
        choices = across(
            (self._build_columns(options), 1), (self._build_form(options), 1), spacing=24
        )
        self.summary, self.error = Text(muted=True), Banner("error")
        self.grid = Grid("Preview of the first rows")
        self._export = button("Export…", look="primary")
        buttons = self.button_row(self._export, self._accept)
        said = self.summary, self.doubt, self.error
        self.setLayout(down(self.about, choices, *said, (self.grid, 1), buttons, margin=16))
        self.about.say(_PAST_ROWS if isinstance(judged, Tested) else "")
        self._export.setFocus()
        self._preview()

    def options(self) -> ExportOptions:
        is_numbered, *ticks = (item.checkState() == _STATES[True] for item in self._items)
        names, order = self._judged.table.names, self.order.currentIndex()
        kept = [name for name, is_kept in zip(names, ticks, strict=True) if is_kept]
        if order:  # A list to act on starts with whom it is about.
            kept.sort(key=lambda name: name != self._identifier)
        return ExportOptions(
            keep=kept,
            predicted=self.predicted.isChecked(),
            predicted_as=self.answer.text().strip() or PREDICTED,
            probabilities=self.probabilities.isChecked(),
            top=self.top.value() if self.only_top.isChecked() else None,
            rank=self.rank.isChecked(),
            positive=self._judged.classes[order - 1] if order else None,
            reasons=self.reasons.value(),
            row_numbers=is_numbered,
        )

    def _build_columns(self, options: ExportOptions) -> QLayout:
        names = self._judged.table.names
        self.columns = QListWidget()
        self.columns.setUniformItemSizes(True)
        self.columns.setAccessibleName("Columns to keep")
        self.columns.setProperty("look", "ticks")
        self.columns.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.columns.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._items = [QListWidgetItem(name, self.columns) for name in ("(Row number)", *names)]
        for at, item in enumerate(self._items):
            item.setCheckState(_STATES[at > 0 or options.row_numbers])
        self.columns.itemChanged.connect(self._preview)
        quick = {"All": range(not options.row_numbers, len(self._items)), "None": range(0)}
        if name := self._identifier:
            place = names.index(name) + 1
            quick[f"Only {menu_text(shortened(name, 20))}"] = range(place, place + 1)
        links = [button(text, partial(self._tick, at), look="link") for text, at in quick.items()]
        for link in links:
            link.setAutoDefault(False)
        head = across(caption("&Columns", self.columns, strong=True), None, *links)
        return down(head, (self.columns, 1), spacing=4)

    def _build_form(self, options: ExportOptions) -> QLayout:
        model = self._judged.model
        self.predicted = _check_box("&Answer's column", options.predicted)
        self.answer = QLineEdit(placeholderText=PREDICTED)
        self.answer.textEdited.connect(lambda: self.predicted.setChecked(True))
        self.answer.setToolTip(
            tooltip("The heading of the column with each row's predicted class.")
        )
        self.order = chooser("Order", "The reasons are then those for that class.")
        self.order.addItems(["As listed", *(f"Likeliest {quoted(x)} first" for x in model.classes)])
        if options.positive is not None:
            self.order.setCurrentIndex(model.classes.index(options.positive) + 1)
        self.only_top = _check_box("Only the &top", options.top is not None)
        self.top = QSpinBox(minimum=1, maximum=_MOST_ROWS)
        self.top.setAccessibleName("Rows in the top list")
        self.top.setValue(min(options.top or model.recipe.top or _USUAL_TOP, _MOST_ROWS))
        self.probabilities = _check_box("&Probabilities", options.probabilities)
        self.rank = _check_box("Ran&k", options.rank)
        self.rank.setToolTip(tooltip("Numbers the rows from 1, the likeliest."))
        self.reasons = QSpinBox(maximum=MOST_REASONS, value=options.reasons)
        self.reasons.setSpecialValueText("none")
        tip = "So many of each row's strongest reasons. “×2” says that a cell doubles the odds."
        self.reasons.setToolTip(tooltip(tip))
        self.order.activated.connect(self._follow_order)
        self.top.valueChanged.connect(lambda: self.only_top.setChecked(True))
        for box in (self.only_top, self.rank):
            box.toggled.connect(self._rank_if)
        for signal in (
            *(self.answer.textChanged, self.order.currentIndexChanged, self.top.valueChanged),
            *(self.only_top.toggled, self.probabilities.toggled, self.rank.toggled),
            *(self.reasons.valueChanged, self.predicted.toggled),
        ):
            signal.connect(self._preview)
        form = QGridLayout()
        form.setVerticalSpacing(8)
        form.setHorizontalSpacing(16)
        form.setColumnStretch(1, 1)
        for line, (label, field) in enumerate(
            (
                (self.predicted, self.answer),
                (caption("&Order", self.order), self.order),
                (self.only_top, self.top),
                (caption("&Reasons", self.reasons), self.reasons),
                (self.probabilities, self.rank),
            )
        ):
            form.addWidget(label, line, 0)
            form.addWidget(field, line, 1)
        self.answer.setAccessibleName("The answer's name")
        self.reasons.setAccessibleName("Reasons for each row")
        return form

    def _tick(self, places: range) -> None:
        with QSignalBlocker(self.columns):
            for at, item in enumerate(self._items):
                item.setCheckState(_STATES[at in places])
        self._preview()

    def _rank_if(self, is_wanted: bool) -> None:
        """A top list and a rank need a class to go by."""
        if is_wanted and not self.order.currentIndex():
            self.order.setCurrentIndex(self._judged.model.class_of_interest + 1)

    def _follow_order(self, index: int) -> None:
        if not index:
            self.only_top.setChecked(False)
            self.rank.setChecked(False)

    def _preview(self) -> None:
        work = partial(Preview.of, self._judged, self.options(), self._entries)
        self.doubt.say(self._doubt_of(self.options()))
        if not self.summary.text():
            self.summary.setText("Working out the first rows…")
        self._previewing.start(work, self._show, self._refused)

    def _show(self, preview: Preview) -> None:
        self.error.hide()
        self.summary.setText(preview.summary)
        columns = [
            GridColumn(each.name, each.cells.__getitem__, is_number=each.is_number)
            for each in preview.columns
        ]
        self.grid.show_columns(columns, preview.size)
        # What is added comes last, and is what most of the controls change.
        self.grid.updateGeometries()
        self.grid.horizontalScrollBar().setValue(self.grid.horizontalScrollBar().maximum())
        allow(self._export, preview.size, "There is no row to export.")

    def _refused(self, refusal: Refusal) -> None:
        self.summary.setText("")
        self.grid.show_columns([], 0)
        self.error.refuse(refusal)
        allow(self._export, False, refusal.message)

    def _accept(self) -> None:
        options = self.options()
        try:
            # The preview may not have caught up. With no order to work out, this is quick.
            Listing.of(self._judged, replace(options, top=None, rank=False, positive=None))
        except Refusal as refusal:
            self._refused(refusal)
            return
        self.accept()
        self.chosen.emit(options)


def _check_box(text: str, is_checked: bool) -> QCheckBox:
    box = QCheckBox(text)
    box.setChecked(is_checked)
    return box
