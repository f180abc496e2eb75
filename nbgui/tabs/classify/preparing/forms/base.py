"""What the forms have in common."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import count
from typing import ClassVar

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLayout, QLineEdit, QWidget

from nbcore.messages import Refusal
from nbcore.preparing.level_counts import Levels
from nbcore.preparing.pointed import Call
from nbcore.preparing.steps import Derive, Step
from nbcore.tables.column import Column
from nbcore.tables.table import Table
from nbgui.session.form import Form
from nbgui.tasks import Job
from nbgui.widgets.chooser import chooser, set_items
from nbgui.widgets.layout import caption, down
from nbgui.widgets.text import Text


class Unfinished(Refusal):
    """No fault: the form is yet to be filled in, and this says how."""


@dataclass(frozen=True, eq=False)
class Setting:
    # As the earlier steps leave it.
    table: Table
    form: Form
    # The chosen column to begin with; or the step that is being changed.
    column: str
    step: Step | None = None

    @property
    def call(self) -> Call | None:
        return Call.of(self.step.formula) if isinstance(self.step, Derive) else None


class StepForm(QWidget):
    changed = Signal()

    title: ClassVar[str]
    icon: ClassVar[str]
    purpose: ClassVar[str]
    # What it says where no column suits it.
    needs: ClassVar[str] = ""
    makes_the_target: ClassVar[bool] = False

    def __init__(self, setting: Setting) -> None:
        super().__init__()
        self.setting = setting

    @staticmethod
    def suits(column: Column) -> bool:
        return True

    @classmethod
    def can_show(cls, step: Step) -> bool:
        """Whether it could have made that step."""
        return False

    @property
    def is_ready(self) -> bool:
        return True

    def step(self) -> Step:
        """Or else a Refusal."""
        raise NotImplementedError

    def further_steps(self) -> list[Step]:
        """Those to take along with it."""
        return []

    def point_at(self, fault: Refusal | None) -> None:
        """Marks the place of a fault, if it has one."""

    def line(self, name: str, text: str = "", hint: str = "") -> QLineEdit:
        field = QLineEdit(text, placeholderText=hint)
        field.setAccessibleName(name)
        field.textChanged.connect(self.changed)
        return field

    def name_field(self) -> QLineEdit:
        """Left blank, it stands for its placeholder."""
        step = self.setting.step
        return self.line("Name of the column", step.name if isinstance(step, Derive) else "")

    def suggest_name(self, field: QLineEdit, name: str) -> None:
        names = (f"{name} {n}" if n > 1 else name for n in count(1))
        field.setPlaceholderText(next(x for x in names if not self.setting.table.find(x)))


class ColumnForm(StepForm):
    """For a step on one column, whose levels are counted on a worker whenever it is picked."""

    def __init__(self, setting: Setting) -> None:
        super().__init__(setting)
        self.levels: Levels | None = None
        self._counting = Job(self, "views")
        names = [each.name for each in setting.table.columns if self.suits(each)]
        read = setting.step.reads[0] if setting.step and setting.step.reads else setting.column
        own = setting.table.find(read)
        names += [own.name] if setting.step and own and own.name not in names else []
        self.column = chooser("Column")
        set_items(self.column, names, names.index(own.name) if own and own.name in names else 0)
        self.column.currentIndexChanged.connect(partial(self._count, False))
        self._count(setting.step is not None)

    @property
    def is_ready(self) -> bool:
        return self.levels is not None

    def show_levels(self, levels: Levels, is_the_steps_own: bool) -> None:
        """The controls follow the column; or, at first, the step that is being changed."""

    def step(self) -> Step:
        assert self.levels
        return self.step_on(self.levels)

    def step_on(self, levels: Levels) -> Step:
        raise NotImplementedError

    def _count(self, is_the_steps_own: bool, _: int = 0) -> None:
        def show(levels: Levels) -> None:
            self.show_levels(levels, is_the_steps_own)
            self.levels = levels
            self.changed.emit()

        self.levels, name, setting = None, self.column.currentText(), self.setting
        self._counting.start(
            lambda _: Levels.meant(setting.table, name, setting.form.cell_marks), show
        )


def labelled(title: str, control: QWidget, hint: str = "") -> QLayout:
    notes = [Text(hint, "caption", muted=True)] if hint else []
    return down(caption(title, control), control, *notes, spacing=4)


def text_of(field: QLineEdit) -> str:
    return field.text().strip() or field.placeholderText()


def is_call(step: Step, fits: Callable[[Call], object], *, in_place: bool = False) -> bool:
    if not isinstance(step, Derive) or (call := Call.of(step.formula)) is None:
        return False
    return bool(fits(call)) and (call.column == step.name or not in_place)
