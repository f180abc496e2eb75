"""A part of a text or a date."""

from typing import NamedTuple

from PySide6.QtWidgets import QLabel

from nbcore.messages import Refusal, quoted
from nbcore.preparing.level_counts import Levels
from nbcore.preparing.pointed import Call, Constant
from nbcore.preparing.steps import Derive, Step
from nbgui.tabs.classify.preparing.forms.base import (
    ColumnForm,
    Setting,
    Unfinished,
    is_call,
    labelled,
    text_of,
)
from nbgui.widgets.chooser import chooser, set_items
from nbgui.widgets.layout import caption, down
from nbgui.widgets.text import Text

_COUNT = "How many characters"
_EXAMPLES = {"After": "such as a comma", "Up to": "such as a full stop", _COUNT: "such as 2"}


class _Part(NamedTuple):
    title: str
    # What it is called in the new column's name, and what must be typed for it.
    noun: str
    asks: tuple[str, ...] = ()


_OF_DATES = {
    "weekday": _Part("The day of the week", "weekday"),
    "month": _Part("The month", "month"),
    "year": _Part("The year", "year"),
    "day": _Part("The day of the month", "day"),
    "hour": _Part("The hour", "hour"),
}
_OF_TEXTS = {
    "between": _Part("The text between two marks", "part", ("After", "Up to")),
    "before": _Part("The text before a mark", "start", ("Up to",)),
    "after": _Part("The text after a mark", "end", ("After",)),
    "left": _Part("The first characters", "start", (_COUNT,)),
    "right": _Part("The last characters", "end", (_COUNT,)),
    "contains": _Part("Whether it contains a text", "match", ("Look for",)),
    "length": _Part("The number of characters", "length"),
}
_PARTS = _OF_DATES | _OF_TEXTS
_OFFERED = {"date": list(_OF_DATES), "time": ["hour"]}


class PartForm(ColumnForm):
    title, icon = "Part of a text or date", "scissors"
    purpose = "For example, the title in a name, or the weekday of a date"

    def __init__(self, setting: Setting) -> None:
        super().__init__(setting)
        self._offered: list[str] = []
        self.example = Text("", "caption", muted=True)
        self.part, self.name = chooser("Part"), self.name_field()
        self.marks = [self.line(""), self.line("")]
        self._titles: list[QLabel] = [caption("", each) for each in self.marks]
        marks = (down(*pair, spacing=4) for pair in zip(self._titles, self.marks, strict=True))
        self.setLayout(
            down(
                down(labelled("&Column", self.column), self.example, spacing=4),
                labelled("&Take", self.part),
                *marks,
                labelled("&Name", self.name),
                None,
                spacing=12,
            )
        )
        self.setFocusProxy(self.part)
        self.part.currentIndexChanged.connect(self._follow)

    @classmethod
    def can_show(cls, step: Step) -> bool:
        return is_call(step, lambda call: call.function in _PARTS)

    def show_levels(self, levels: Levels, is_the_steps_own: bool) -> None:
        call = self.setting.call if is_the_steps_own else None
        usual = _OFFERED.get(levels.column.type, list(_OF_TEXTS))
        self._offered = list(dict.fromkeys([*usual, *([call.function] if call else [])]))
        at = self._offered.index(call.function) if call else 0
        set_items(self.part, [_PARTS[each].title for each in self._offered], at)
        for field, value in zip(self.marks, call.values if call else (), strict=False):
            field.setText(levels.typed(value))
        self.example.setText("".join(f"Such as {quoted(text)}" for text in levels.texts[:1]))
        self._follow()

    def step_on(self, levels: Levels) -> Step:
        function = self._offered[self.part.currentIndex()]
        values: list[Constant] = []
        for ask, field in zip(_PARTS[function].asks, self.marks, strict=False):
            if not (text := field.text()):
                raise Unfinished(f"Fill in “{ask}”, and the parts appear here.")
            if ask == _COUNT and not text.strip().isdecimal():
                raise Refusal(f"{quoted(text, 24)} is no number of characters. Type such as 2.")
            values.append(float(text) if ask == _COUNT else text)
        return Derive(text_of(self.name), Call(function, levels.column.name, (*values,)).formula)

    def _follow(self) -> None:
        part = _PARTS[self._offered[self.part.currentIndex()]]
        for title, field, ask in zip(self._titles, self.marks, (*part.asks, "", ""), strict=False):
            title.setText(ask)
            field.setPlaceholderText(_EXAMPLES.get(ask, ""))
            field.setAccessibleName(ask)
            for each in (title, field):
                each.setVisible(bool(ask))
        self.suggest_name(self.name, f"{self.column.currentText()} {part.noun}")
        self.changed.emit()
