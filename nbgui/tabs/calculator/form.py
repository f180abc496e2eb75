"""What the calculator's forms share, and the choice among them."""

from dataclasses import replace
from typing import Any, Generic, TypeVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QButtonGroup, QFrame, QGridLayout, QLineEdit, QWidget

from nbcore.bayes.cells import LONGEST_FORMULA
from nbcore.bayes.examples import Posed
from nbgui.widgets.buttons import button

_Posed = TypeVar("_Posed", bound=Posed)


class Form(QWidget, Generic[_Posed]):
    """`edited` gives the changed problem, the change's name, and whether such changes merge."""

    edited = Signal(object, str, bool)
    # The panel's width for it, and the notice line's hint.
    width_wanted = 0
    hint = "Type a probability as 0.01, 1%, 1/100 or 1 in 100, or as a formula such as 0.7^7."

    def __init__(self, posed: _Posed) -> None:
        super().__init__()
        self.posed = posed

    def show_posed(self, posed: _Posed) -> None:
        raise NotImplementedError

    def start_typing(self) -> None:
        """At its first entry."""
        raise NotImplementedError

    def type_in(self, what: str, **fields: Any) -> None:
        self.edited.emit(replace(self.posed, **fields), f"change {what}", True)


def number_field(name: str) -> QLineEdit:
    field = QLineEdit(alignment=Qt.AlignmentFlag.AlignRight, maxLength=LONGEST_FORMULA + 1)
    field.setAccessibleName(name)
    return field


class FormPicker(QFrame):
    """Segments in two rows, since four do not fit beside each other. `picked` gives a place."""

    picked = Signal(int)

    def __init__(self, titles: dict[str, str]) -> None:
        """Each title has its tooltip."""
        super().__init__()
        self.setProperty("surface", "segments")
        self.buttons = [button(title, tip=tip) for title, tip in titles.items()]
        group, cells = QButtonGroup(self), QGridLayout(self)
        cells.setContentsMargins(2, 2, 2, 2)
        cells.setSpacing(2)
        for at, each in enumerate(self.buttons):
            each.setCheckable(True)
            each.setProperty("look", "segment")
            each.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            group.addButton(each, at)
            cells.addWidget(each, *divmod(at, 2))
        group.idClicked.connect(self.picked)
