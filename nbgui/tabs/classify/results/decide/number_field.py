"""A field for a number, spelled in any way that a table's cell may be."""

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QLineEdit

from nbcore.formatting import exact
from nbcore.tables.numbers import any_number
from nbgui import theme
from nbgui.widgets.text import set_property, tooltip

_WIDTH = 92


class NumberField(QLineEdit):
    """No key is dropped, as a spin box's would be. What is unsound is marked, and has no effect."""

    # For each sound value that is typed.
    entered = Signal(float)

    def __init__(
        self,
        name: str,
        least: float,
        most: float,
        tip: str = "",
        *,
        unit: str = "",
        is_whole: bool = False,
    ) -> None:
        super().__init__()
        self._least, self._most, self._unit, self._is_whole = least, most, unit, is_whole
        self.value = self._before = least
        self._tip = tip
        self.setAccessibleName(name)
        self.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.textEdited.connect(self._read)
        self.editingFinished.connect(self._respell)
        self._respell()

    def show_value(self, value: float) -> None:
        """The value that is being typed is not respelled."""
        if round(value, 9) != round(self.value, 9):
            self.value = value
            self._respell()

    def sizeHint(self) -> QSize:
        return QSize(theme.scaled(_WIDTH), super().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def _read(self, typed: str) -> None:
        value = any_number(typed.strip().removesuffix(self._unit))
        if (
            value is None
            or not self._least <= value <= self._most
            or (self._is_whole and value % 1)
        ):
            self._mark(bool(typed.strip()))
            self._take(self._before)  # Or the 1 of 1x would stand.
        else:
            self._mark(False)
            self._take(value)

    def _take(self, value: float) -> None:
        if value != self.value:
            self.value = value
            self.entered.emit(value)

    def _respell(self) -> None:
        self._before = self.value
        self.setText(exact(round(self.value, 9)) + self._unit)
        self._mark(False)

    def _mark(self, is_unsound: bool) -> None:
        what = "a whole number" if self._is_whole else "a number"
        fault = f"Give {what} from {self._least:g} to {self._most:,.0f}." if is_unsound else ""
        set_property(self, "tone", "warning" if fault else "")
        self.setToolTip(tooltip(fault or self._tip))
        self.setAccessibleDescription(fault)
