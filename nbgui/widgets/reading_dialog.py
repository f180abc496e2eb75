"""Lets the user overrule how a file is read, with a live preview of its first rows."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QSize, QTimer, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFormLayout,
    QHBoxLayout,
    QLineEdit,
    QSpinBox,
    QWidget,
)

from nbcore.file_copy import File
from nbcore.messages import Refusal
from nbcore.reading.expected import ExpectedTable
from nbcore.reading.reader import load, spellings
from nbcore.tables.missing import USUAL_WORDS
from nbcore.tables.options import SEPARATOR_NAMES, ReadOptions
from nbcore.tables.table import Table
from nbgui.tasks import Job
from nbgui.widgets.banner import Banner
from nbgui.widgets.buttons import allow, button
from nbgui.widgets.chooser import chooser, let_type
from nbgui.widgets.form_dialog import FormDialog
from nbgui.widgets.grid import Grid
from nbgui.widgets.layout import across, down
from nbgui.widgets.spellings import CODE_PAGE_TITLES, Spellings
from nbgui.widgets.table_columns import data_columns
from nbgui.widgets.text import Text, tooltip

_AUTOMATIC = "work it out"
_ENCODINGS = {"utf-8": "UTF-8", "utf-16": "UTF-16", **CODE_PAGE_TITLES}


class ReadingDialog(FormDialog):
    chosen = Signal(object)

    def __init__(
        self,
        parent: QWidget,
        origin: File | str,
        options: ReadOptions,
        expected: ExpectedTable | None = None,
    ) -> None:
        super().__init__(parent, "How to read the file", QSize(860, 540))
        self._origin, self._base, self._expected = origin, options, expected
        self._previewing = Job(self, "views")
        self._spelling = Job(self, "views")
        self._timer = QTimer(self, singleShot=True, interval=120)
        self._timer.timeout.connect(self._preview)
        self._build_controls(options)
        self.summary = Text(muted=True)
        self.error = Banner("error")
        self.grid = Grid("Preview of the first rows")
        self.spellings = Spellings()
        self.spellings.picked.connect(self._pick_encoding)
        previews = across((self.grid, 1), self.spellings)
        buttons = self.button_row(button("OK", look="primary"), self._accept)
        self.setLayout(
            down(self._build_forms(), self.summary, self.error, (previews, 1), buttons, margin=16)
        )
        if not isinstance(origin, str):
            self._spelling.start(partial(spellings, origin), self.spellings.fill)
        self._preview()

    def options(self) -> ReadOptions:
        words = tuple(word.strip() for word in self.missing.text().split(";"))
        return replace(
            self._base,
            separator=_value(self.separator),
            decimal=self.decimal.currentData(),
            encoding=_value(self.encoding),
            header=self.header.currentData(),
            skip_lines=None if self.skip_lines.value() < 0 else self.skip_lines.value(),
            sheet=self.sheet.currentData() or self._base.sheet,
            missing=tuple(filter(None, words)) if self.missing.text().strip() else None,
            keep_case=self.keep_case.isChecked(),
            skip_damaged=self.skip_damaged.isChecked(),
            keep_footer=self.keep_footer.isChecked(),
        )

    def _build_controls(self, options: ReadOptions) -> None:
        self.separator = self._choice("Separator", SEPARATOR_NAMES, options.separator, typed=True)
        marks = {".": "point, as in 1,234.5", ",": "comma, as in 1.234,5"}
        self.decimal = self._choice("Decimal mark", marks, options.decimal)
        self.encoding = self._choice("Encoding", _ENCODINGS, options.encoding, typed=True)
        headers = {True: "the first row alone", False: "none: the first row is data"}
        self.header = self._choice("Header", headers, options.header)
        self.sheet = chooser("Sheet")
        self.sheet.activated.connect(self._changed)
        self.skip_lines = QSpinBox(minimum=-1, maximum=10_000)
        self.skip_lines.setAccessibleName("Lines to skip")
        self.skip_lines.setSpecialValueText(_AUTOMATIC)
        self.skip_lines.setValue(-1 if options.skip_lines is None else options.skip_lines)
        self.skip_lines.valueChanged.connect(self._changed)
        self.missing = QLineEdit(
            "" if options.missing is None else "; ".join(options.missing) or ";"
        )
        self.missing.setAccessibleName("Words for a missing cell")
        self.missing.setPlaceholderText("the usual: " + "; ".join(USUAL_WORDS))
        self.missing.setToolTip(
            tooltip("Words with ; between them, in place of the usual ones. Type just ; for none.")
        )
        self.missing.textChanged.connect(self._changed)
        self.keep_case = QCheckBox("&Keep labels such as Aa and aa apart")
        self.skip_damaged = QCheckBox("&Go on without damaged rows")
        self.keep_footer = QCheckBox("&Read totals and notes under the table as rows")
        for box, on in (
            (self.keep_case, options.keep_case),
            (self.skip_damaged, options.skip_damaged),
            (self.keep_footer, options.keep_footer),
        ):
            box.setChecked(on)
            box.toggled.connect(self._changed)

    def _build_forms(self) -> QHBoxLayout:
        self._left, right = QFormLayout(), QFormLayout()
        self._left.addRow("S&heet", self.sheet)
        self._left.addRow("&Separator", self.separator)
        self._left.addRow("&Decimal mark", self.decimal)
        self._left.addRow("&Encoding", self.encoding)
        self._left.addRow("He&ader", self.header)
        self._left.setRowVisible(self.sheet, False)
        right.addRow("&Lines to skip", self.skip_lines)
        right.addRow("&Missing cells", self.missing)
        right.addRow(self.keep_case)
        right.addRow(self.skip_damaged)
        right.addRow(self.keep_footer)
        return across((self._left, 1), (right, 1), spacing=14)

    def _choice(
        self, name: str, choices: Mapping[Any, str], current: object, *, typed: bool = False
    ) -> QComboBox:
        box = chooser(name, "Choose one, or type another." if typed else "")
        if typed:
            let_type(box)
        box.addItem(_AUTOMATIC, None)
        own = {} if current is None or current in choices else {current: str(current)}
        for value, text in {**choices, **own}.items():
            box.addItem(text, value)
            if value == current:
                box.setCurrentIndex(box.count() - 1)
        box.currentTextChanged.connect(self._changed)
        return box

    def _pick_encoding(self, code_page: str) -> None:
        self.encoding.setCurrentIndex(self.encoding.findData(code_page))

    def _changed(self) -> None:
        self._timer.start()

    def _preview(self) -> None:
        try:
            options = replace(self.options(), skip_damaged=True)
        except Refusal as refusal:
            self._refused(refusal)
            return
        origin, expected = self._origin, self._expected
        self.summary.setText("Reading the first rows…")
        self._previewing.start(
            lambda progress: load(
                origin, options, expected=expected, progress=progress, preview=True
            ),
            self._show,
            self._refused,
        )

    def _show(self, table: Table) -> None:
        reading = table.reading
        self.error.hide()
        self.summary.setText(
            f"The first rows, read with: {reading.summary()}. Blank cells are missing."
        )
        self.grid.show_columns(data_columns(table.columns), len(table), lambda row: f"{row + 1:,}")
        if reading.sheets and not self.sheet.count():
            for sheet in reading.sheets:
                self.sheet.addItem(sheet, sheet)
            self.sheet.setCurrentIndex(reading.sheets.index(reading.sheet))
            self._left.setRowVisible(self.sheet, True)
        self.spellings.mark(reading.encoding)
        allow(self.separator, reading.separator, "This sort of file has no separator.")
        allow(self.encoding, reading.encoding, "This sort of file names its own encoding.")

    def _refused(self, refusal: Refusal) -> None:
        self.summary.setText("")
        self.grid.show_columns([], 0)
        self.spellings.mark(_value(self.encoding))
        self.error.refuse(refusal)

    def _accept(self) -> None:
        try:
            options = self.options()
        except Refusal as refusal:
            self._refused(refusal)
            return
        self.accept()
        self.chosen.emit(options)


def _value(box: QComboBox) -> str | None:
    """A listed choice's value, or else what was typed."""
    index = box.findText(box.currentText())
    value: str | None = box.itemData(index) if index >= 0 else box.currentText() or None
    return value
