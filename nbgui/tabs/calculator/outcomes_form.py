"""A table of outcomes, under which those that were seen are picked or typed."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QLineEdit, QPushButton

from nbcore.bayes.examples import WORDS
from nbcore.bayes.outcomes import Outcomes
from nbcore.messages import shortened
from nbgui.tabs.calculator.general_form import GridForm
from nbgui.widgets.buttons import allow, button
from nbgui.widgets.layout import across, caption, down, tab_after
from nbgui.widgets.text import menu_text, show_text
from nbgui.widgets.wrapping import Wrapping

# Any further outcomes are typed.
_MOST_BUTTONS = 24


class OutcomesForm(GridForm[Outcomes]):
    hint = "Click each outcome that was seen, or type them: love, deal. For repeats: heads × 7."

    def __init__(self) -> None:
        how = "Each row says how probable every outcome is, if its hypothesis is true."
        super().__init__(WORDS, "outcome", how)
        self.add_observation.clicked.connect(lambda: self.add_column())
        self.seen = QLineEdit(placeholderText="Nothing yet: click an outcome below")
        self.seen.setAccessibleName("What was seen")
        self.seen.textEdited.connect(lambda text: self.type_in("what was seen", seen=text))
        self.clear_button = button("Clear", self._clear, "Forget what was seen", look="link")
        self.buttons: list[QPushButton] = []
        self._room = Wrapping()
        title = across(caption("What was &seen", self.seen, strong=True), None, self.clear_button)
        self.column.insertLayout(1, down(title, self.seen, self._room, spacing=4))
        tab_after(self.grid, [self.clear_button, self.seen])

    def show_posed(self, posed: Outcomes) -> None:
        super().show_posed(posed)
        show_text(self.seen, posed.seen)
        allow(self.clear_button, posed.seen, "Nothing has been seen.")
        names = posed.outcomes[:_MOST_BUTTONS]
        for at in range(len(self.buttons), len(names)):
            self.buttons.append(made := button("", partial(self._pick, at)))
            made.setParent(self._room)
            tab_after(self.buttons[at - 1] if at else self.seen, [made])
        for at, each in enumerate(self.buttons):
            each.setVisible(at < len(names))
        for each, name in zip(self.buttons, names, strict=False):
            each.setText(menu_text(shortened(name, 24)))
            each.setAccessibleName(f"{name} was seen")
        self._room.place()

    def _pick(self, at: int) -> None:
        self.edited.emit(self.posed.with_pick(at), "pick an outcome", False)

    def _clear(self) -> None:
        self.edited.emit(replace(self.posed, seen=""), "clear what was seen", False)
