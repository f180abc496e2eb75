"""Missing cells, and a cell that is wrong."""

from dataclasses import replace

from PySide6.QtWidgets import QComboBox

from nbcore.messages import quoted
from nbcore.preparing.level_counts import Levels
from nbcore.preparing.pointed import Call
from nbcore.preparing.steps import Correct, Derive, Step
from nbgui.tabs.classify.preparing.forms.base import (
    ColumnForm,
    Setting,
    StepForm,
    Unfinished,
    is_call,
    labelled,
    text_of,
)
from nbgui.widgets.chooser import chooser, let_type
from nbgui.widgets.layout import down, panel
from nbgui.widgets.text import Text


def _value_box(form: StepForm, name: str) -> QComboBox:
    """To pick one of the column's values from, or to type any."""
    box = chooser(name)
    let_type(box)
    box.currentTextChanged.connect(form.changed)
    return box


def _offer(box: QComboBox, levels: Levels, text: str) -> None:
    box.clear()
    box.addItems(levels.texts)
    box.setCurrentIndex(-1)
    box.setEditText(text)
    if field := box.lineEdit():
        field.selectAll()


class BlankForm(ColumnForm):
    title, icon = "A value that means missing", "eraser"
    purpose = "Such as 0, or “unknown”, in this one column"

    def __init__(self, setting: Setting) -> None:
        super().__init__(setting)
        self.value = _value_box(self, "The value that means missing")
        about = "A missing cell says nothing: its row is judged by the other columns."
        parts = labelled("&Column", self.column), labelled("&Value", self.value, about)
        self.setLayout(down(*parts, None, spacing=12))
        self.setFocusProxy(self.value)

    @classmethod
    def can_show(cls, step: Step) -> bool:
        return is_call(step, lambda x: x.function == "blank" and len(x.values) == 1, in_place=True)

    def show_levels(self, levels: Levels, is_the_steps_own: bool) -> None:
        call = self.setting.call if is_the_steps_own else None
        _offer(self.value, levels, levels.typed(call.values[0]) if call else "")

    def step_on(self, levels: Levels) -> Step:
        if not (text := self.value.currentText().strip()):
            raise Unfinished("Pick or type the value, and the outcome appears here.")
        name = levels.column.name
        return Derive(name, Call("blank", name, (levels.literal(text),)).formula)


class FillForm(ColumnForm):
    title, icon = "Missing as a level", "circle-dashed"
    purpose = "Let it count as evidence that a cell is missing"

    def __init__(self, setting: Setting) -> None:
        super().__init__(setting)
        self.level, self.name = self.line("Name of the level", hint="not given"), self.name_field()
        about = "A measurement has no levels, so a new column says whether it is missing."
        self._of_labels = panel(labelled("Call a &missing cell", self.level))
        self._of_numbers = panel(labelled("&Name", self.name, about))
        parts = labelled("&Column", self.column), self._of_labels, self._of_numbers
        self.setLayout(down(*parts, None, spacing=12))
        self._of_numbers.hide()
        self.setFocusProxy(self.column)

    @classmethod
    def can_show(cls, step: Step) -> bool:
        return is_call(step, lambda call: call.function == "missing") or is_call(
            step, lambda x: x.function == "fill" and isinstance(x.values[0], str), in_place=True
        )

    def show_levels(self, levels: Levels, is_the_steps_own: bool) -> None:
        call = self.setting.call if is_the_steps_own else None
        is_a_level = call.function == "fill" if call else levels.are_labels
        self._of_labels.setVisible(is_a_level)
        self._of_numbers.setVisible(not is_a_level)
        self.level.setText("".join(map(levels.typed, call.values if call else ())))
        if is_a_level:
            self.name.clear()
        self.suggest_name(self.name, f"{levels.column.name} missing")

    def step_on(self, levels: Levels) -> Step:
        name = levels.column.name
        if not levels.missing and self.setting.step is None:
            raise Unfinished(f"{quoted(name)} has no missing cell. Pick another column.")
        if self._of_labels.isHidden():
            return Derive(text_of(self.name), Call("missing", name).formula)
        return Derive(name, Call("fill", name, (text_of(self.level),)).formula)


class CorrectForm(ColumnForm):
    """Its setting has the step already, with the cell as it is."""

    title, icon = "Correct a cell", "pencil"
    purpose = "Change the chosen cell, and leave the file as it is"

    def __init__(self, setting: Setting) -> None:
        super().__init__(setting)
        assert isinstance(setting.step, Correct)
        self._step, self.value = setting.step, _value_box(self, "The new value")
        self.column.setParent(self)
        self.column.hide()
        self.value.setEditText(self._step.value)
        about = (
            f"Leave it empty for a missing cell. The row is found again by {self._step.formula}."
        )
        title = Text(self._step.column, "heading")
        self.setLayout(down(title, labelled("New &value", self.value, about), None, spacing=12))
        self.setFocusProxy(self.value)

    @classmethod
    def can_show(cls, step: Step) -> bool:
        return isinstance(step, Correct)

    def show_levels(self, levels: Levels, is_the_steps_own: bool) -> None:
        _offer(self.value, levels, self.value.currentText())

    def step_on(self, levels: Levels) -> Step:
        return replace(self._step, value=self.value.currentText().strip())
