"""Merging and renaming levels, and pooling the rare ones."""

from itertools import chain

from PySide6.QtWidgets import QSpinBox

from nbcore.messages import Refusal
from nbcore.preparing.level_counts import MOST_LEVELS, Levels
from nbcore.preparing.pointed import Call, Constant
from nbcore.preparing.steps import Derive, Step
from nbcore.tables.column import Column
from nbcore.wording.preparing import too_many_kept, unlisted
from nbgui.tabs.classify.preparing.forms.base import (
    ColumnForm,
    Setting,
    Unfinished,
    is_call,
    labelled,
    text_of,
)
from nbgui.tabs.classify.preparing.forms.level_table import LevelTable
from nbgui.widgets.buttons import allow, button
from nbgui.widgets.layout import across, down
from nbgui.widgets.text import Text

_USUAL_LEAST = 10


class _LevelsForm(ColumnForm):
    needs = "This needs a column of labels or numbers."

    @staticmethod
    def suits(column: Column) -> bool:
        return column.type in ("text", "number")


class MergeForm(_LevelsForm):
    title, icon = "Merge or rename levels", "merge"
    purpose = "Give a column's values new names. Those with one name become one"

    def __init__(self, setting: Setting) -> None:
        super().__init__(setting)
        # What the step says of levels that this table does not list.
        self._others: dict[Constant, Constant] = {}
        self.table = LevelTable("Levels and their new names", "Level", "Rows", "New name")
        self.merged = self.line("Name for the ticked levels", hint="one name for the ticked")
        self.merge = button("&Merge", self._merge, "Give the ticked levels this one name")
        self.hint = Text("", "caption", muted=True)
        self.table.edited.connect(self._follow)
        merging = across((self.merged, 1), self.merge)
        self.setLayout(down(labelled("&Column", self.column), (self.table, 1), merging, self.hint))
        self.setFocusProxy(self.table)

    @classmethod
    def can_show(cls, step: Step) -> bool:
        return is_call(step, lambda call: call.function == "relabel", in_place=True)

    def show_levels(self, levels: Levels, is_the_steps_own: bool) -> None:
        pairs = self.setting.call.values if is_the_steps_own and self.setting.call else ()
        self._others = dict(zip(pairs[::2], pairs[1::2], strict=True))
        new = [levels.typed(self._others.pop(levels.literal(x), x)) for x in levels.texts]
        self.table.fill(levels.texts, (), levels.counts, new)
        rest = unlisted(levels.different, len(levels.texts))
        self.hint.setText(f"Click a new name to change it, or tick levels and merge them. {rest}")
        self._follow()

    def step_on(self, levels: Levels) -> Step:
        pairs = zip(levels.texts, self._new_names(levels), strict=True)
        changes = {levels.literal(old): new for old, new in pairs if new and new != old}
        if not (values := (*chain.from_iterable((changes | self._others).items()),)):
            raise Unfinished(
                "Change a name, or tick levels to merge, and the outcome appears here."
            )
        return Derive(levels.column.name, Call("relabel", levels.column.name, values).formula)

    def _new_names(self, levels: Levels) -> list[str]:
        """Ticked levels count as merged already."""
        names, ticked = self.table.new_names(), self.table.ticked()
        if len(ticked) > 1 or self.merged.text().strip():
            commonest = max(ticked, key=levels.counts.__getitem__, default=0)
            name = self.merged.text().strip() or names[commonest]
            names = [name if at in ticked else each for at, each in enumerate(names)]
        return names

    def _follow(self) -> None:
        allow(self.merge, self.table.ticked(), "Tick the levels to merge first.")
        self.changed.emit()

    def _merge(self) -> None:
        if self.levels and (ticked := self.table.ticked()):
            self.table.rename(ticked, self._new_names(self.levels)[ticked[0]])
            self.table.setFocus()
            self.table.tick_all(False)
            self.merged.clear()


class PoolForm(_LevelsForm):
    title, icon = "Pool rare levels", "group"
    purpose = "Put the levels that have few rows together as one"

    def __init__(self, setting: Setting) -> None:
        super().__init__(setting)
        self._kept: tuple[Constant, ...] | None = None
        self.least = QSpinBox(minimum=2, maximum=1_000_000, value=_USUAL_LEAST, suffix=" rows")
        self.least.setAccessibleName("The fewest rows that a level needs to be kept")
        self.least.valueChanged.connect(self._count_anew)
        self.rest = self.line("Name of the pooled level", hint="other")
        fixed = "The kept levels are fixed now. In a new file, any other value is pooled too."
        self.setLayout(
            down(
                labelled("&Column", self.column),
                labelled("Pool levels with &fewer than", self.least),
                labelled("&As", self.rest, fixed),
                None,
                spacing=12,
            )
        )
        self.setFocusProxy(self.least)

    @classmethod
    def can_show(cls, step: Step) -> bool:
        return is_call(step, lambda call: call.function == "pool", in_place=True)

    def show_levels(self, levels: Levels, is_the_steps_own: bool) -> None:
        self._kept = None
        if is_the_steps_own and (call := self.setting.call):
            rest, *kept = call.values
            pairs = zip(map(levels.literal, levels.texts), levels.counts, strict=True)
            self.least.setValue(min((n for each, n in pairs if each in kept), default=_USUAL_LEAST))
            self.rest.setText(levels.typed(rest))
            self._kept = tuple(kept)

    def step_on(self, levels: Levels) -> Step:
        kept = self._kept or tuple(map(levels.literal, levels.common(self.least.value())))
        if not kept:
            raise Unfinished("No level has so many rows. Lower the number.")
        if len(kept) == MOST_LEVELS < levels.different and not self._kept:
            raise Refusal(too_many_kept(levels.column.name, MOST_LEVELS))
        call = Call("pool", levels.column.name, (text_of(self.rest), *kept))
        return Derive(levels.column.name, call.formula)

    def _count_anew(self) -> None:
        self._kept = None
        self.changed.emit()
