"""Keeping some rows, and dropping copies."""

from contextlib import suppress
from functools import partial

from PySide6.QtWidgets import QCheckBox, QLayout, QWidget

from nbcore.messages import Refusal
from nbcore.preparing.level_counts import Levels
from nbcore.preparing.pointed import KNOWN, Condition, Constant
from nbcore.preparing.steps import DropCopies, Step, Where
from nbgui.tabs.classify.preparing.forms.base import (
    ColumnForm,
    Setting,
    StepForm,
    Unfinished,
    labelled,
)
from nbgui.tabs.classify.preparing.forms.formula_field import FormulaField
from nbgui.tabs.classify.preparing.forms.level_table import LevelTable
from nbgui.widgets.buttons import button
from nbgui.widgets.chooser import chooser, set_items
from nbgui.widgets.layout import across, caption, down, panel, stack
from nbgui.widgets.pages import Pages
from nbgui.widgets.text import Text

_EQUALS = {"=": "is", "!=": "is not", KNOWN: "is not missing"}
_OF_AMOUNTS = {">=": "is at least", ">": "is more than", "<=": "is at most", "<": "is less than"}
_OF_MOMENTS = {">=": "is from", ">": "is after", "<=": "is up to", "<": "is before"}
_TESTS = {
    "number": _OF_AMOUNTS | _EQUALS,
    "text": {"contains": "contains"} | _EQUALS,
    **dict.fromkeys(("date", "time"), _OF_MOMENTS | _EQUALS),
}
_EXAMPLES = {"number": "a number", "text": "a text", "date": "2024-01-31", "time": "9:30"}


def _ticks_head(title: str, table: LevelTable) -> QLayout:
    links = (
        button(text, partial(table.tick_all, text == "All"), f"Tick {text.lower()}", look="link")
        for text in ("All", "None")
    )
    return across(caption(title, table), None, *links)


class FilterForm(ColumnForm):
    title, icon = "Keep some rows", "funnel"
    purpose = "Train on only those rows that meet a condition"

    def __init__(self, setting: Setting) -> None:
        super().__init__(setting)
        typed = setting.step.formula if isinstance(setting.step, Where) else ""
        self._own = Condition.of(typed) if typed else None
        self.ticks = LevelTable("Levels to keep", "Level", "Rows")
        self.test, self.value = chooser("Test"), self.line("Value")
        self.keeps_missing = QCheckBox("Also keep rows where it is &missing")
        self._ticking = panel(
            down(_ticks_head("&Keep the ticked", self.ticks), self.ticks, spacing=4)
        )
        self._testing = panel(down(self.test, self.value, self.keeps_missing, None))
        self._ways = stack(self._testing, self._ticking)
        self.formula = FormulaField(
            setting.table.names, typed, 'such as Age >= 18 and Sex = "male"'
        )
        self.pages = Pages("How to say which rows", "segments", fills=True)
        self.pages.add(panel(down(labelled("&Column", self.column), (self._ways, 1))), "Pick")
        self._typing: QWidget = panel(down(self.formula, None))
        self.pages.add(self._typing, "Formula")
        if typed and not (self._own and setting.table.find(self._own.column)):
            self.pages.go_to(self._typing)
        self.setLayout(down(self.pages))
        self.setFocusProxy(self.formula if self.pages.current is self._typing else self.column)
        self.pages.changed.connect(self._turn)
        self.test.currentIndexChanged.connect(self._follow_test)
        for signal in (self.ticks.edited, self.keeps_missing.toggled, self.formula.changed):
            signal.connect(self.changed)

    @classmethod
    def can_show(cls, step: Step) -> bool:
        return isinstance(step, Where)

    def show_levels(self, levels: Levels, is_the_steps_own: bool) -> None:
        own, tests = self._own if is_the_steps_own else None, _TESTS[levels.column.type]
        literals = list(map(levels.literal, levels.texts))
        if levels.are_labels and (
            not own or (own.test in _EQUALS and {*own.values} <= {*literals})
        ):
            ticked = [at for at, each in enumerate(literals) if not own or own.keeps(each)]
            ticked += [len(literals)] if not own or own.keeps_missing else []
            gaps = [levels.missing] if levels.missing or (own and own.keeps_missing) else []
            texts = [*levels.texts, *["(missing)"] * len(gaps)]
            self.ticks.fill(texts, ticked, [*levels.counts, *gaps])
            self._ways.setCurrentWidget(self._ticking)
            return
        if own and (own.test not in tests or len(own.values) != (own.test != KNOWN)):
            own = None
            self.pages.go_to(self._typing)
        self._tests = list(tests)
        set_items(self.test, list(tests.values()), self._tests.index(own.test) if own else 0)
        self.value.setPlaceholderText(_EXAMPLES[levels.column.type])
        self.value.setText("".join(map(levels.typed, own.values if own else ())))
        self.keeps_missing.setChecked(bool(own and own.keeps_missing))
        self._ways.setCurrentWidget(self._testing)

    def step_on(self, levels: Levels) -> Step:
        if self.pages.current is not self._typing:
            return Where(self._picked(levels).formula)
        if not self.formula.text().strip():
            raise Unfinished("Type a condition, and the rows that would go appear here.")
        return Where(self.formula.text())

    def point_at(self, fault: Refusal | None) -> None:
        self.formula.edit.point_at(fault if self.pages.current is self._typing else None)

    def _picked(self, levels: Levels) -> Condition:
        name = levels.column.name
        if self._ways.currentWidget() is self._ticking:
            ticked = self.ticks.ticked()
            if len(ticked) in (0, self.ticks.rowCount()):
                raise Unfinished("Leave ticked just the levels whose rows are to stay.")
            return levels.keeping(ticked, keeps_missing=len(levels.texts) in ticked)
        if (test := self._tests[self.test.currentIndex()]) == KNOWN:
            return Condition(name, KNOWN)
        if not (text := self.value.text().strip()):
            raise Unfinished(
                "Type the value to compare with, and the rows that would go appear here."
            )
        value: Constant = levels.number(text) if levels.column.type == "number" else text
        return Condition(name, test, (value,), self.keeps_missing.isChecked())

    def _follow_test(self) -> None:
        for each in (self.value, self.keeps_missing):
            each.setVisible(self.test.currentText() != _EQUALS[KNOWN])
        self.changed.emit()

    def _turn(self) -> None:
        """What was picked is a start for the formula."""
        if self.pages.current is self._typing and self.levels and not self.formula.text():
            with suppress(Refusal):
                self.formula.edit.insertPlainText(self._picked(self.levels).formula)
        self.changed.emit()


class CopiesForm(StepForm):
    title, icon = "Drop copies", "copy-minus"
    purpose = "Keep only the first of rows that are alike"

    def __init__(self, setting: Setting) -> None:
        super().__init__(setting)
        names = setting.table.names
        ignored = setting.step.ignoring if isinstance(setting.step, DropCopies) else ()
        self.ticks = LevelTable("Columns to compare", "Column")
        self.ticks.horizontalHeader().hide()
        self.ticks.fill(names, {at for at, name in enumerate(names) if name not in ignored})
        self.ticks.edited.connect(self.changed)
        hint = Text(
            "Untick a column, such as an ID, in which copies may differ.", "caption", muted=True
        )
        self.setLayout(down(_ticks_head("&Alike in", self.ticks), self.ticks, hint, spacing=4))
        self.setFocusProxy(self.ticks)

    @classmethod
    def can_show(cls, step: Step) -> bool:
        return isinstance(step, DropCopies)

    def step(self) -> Step:
        ticked = set(self.ticks.ticked())
        names = enumerate(self.setting.table.names)
        return DropCopies(ignoring=tuple(name for at, name in names if at not in ticked))
