"""Merging and renaming levels, and pooling the rare ones."""

from itertools import chain

from PySide6.QtWidgets import QCheckBox, QSpinBox

from nbcore.messages import Refusal, counted, listed, quoted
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
from nbgui.widgets.text import Text, tooltip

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
        self.merge = button(
            "&Next group", self._merge, "Merge the ticked levels, and go on to tick others"
        )
        self.hint = Text("", "caption", muted=True)
        self.everywhere = QCheckBox()
        self.everywhere.hide()
        self.table.edited.connect(self.changed)
        self.changed.connect(self._follow)
        merging = across((self.merged, 1), self.merge)
        self.setLayout(
            down(
                labelled("&Column", self.column),
                (self.table, 1),
                merging,
                self.hint,
                self.everywhere,
            )
        )
        self.setFocusProxy(self.table)

    @classmethod
    def can_show(cls, step: Step) -> bool:
        return is_call(step, lambda call: call.function == "relabel", in_place=True)

    def show_levels(self, levels: Levels, is_the_steps_own: bool) -> None:
        pairs = self.setting.call.values if is_the_steps_own and self.setting.call else ()
        self._others = dict(zip(pairs[::2], pairs[1::2], strict=True))
        new = [levels.typed(self._others.pop(levels.literal(x), x)) for x in levels.texts]
        self.table.fill(levels.texts, (), levels.counts, new)

    def step_on(self, levels: Levels) -> Step:
        if not (values := self._pairs(levels)):
            raise Unfinished(
                "Change a name, or tick levels to merge, and the outcome appears here."
            )
        return Derive(levels.column.name, Call("relabel", levels.column.name, values).formula)

    def further_steps(self) -> list[Step]:
        if not (self.levels and self.everywhere.isChecked()):
            return []
        values = self._pairs(self.levels)
        return [Derive(x, Call("relabel", x, values).formula) for x in self._alike(self.levels)]

    def _pairs(self, levels: Levels) -> tuple[Constant, ...]:
        pairs = zip(levels.texts, self._new_names(levels), strict=True)
        changes = {levels.literal(old): new for old, new in pairs if new and new != old}
        return (*chain.from_iterable((changes | self._others).items()),)

    def _alike(self, levels: Levels) -> list[str]:
        """The other columns that have every level that changes."""
        old = set(self._pairs(levels)[::2])
        return [
            each.name
            for each in self.setting.table.columns[:MOST_LEVELS]
            if old
            and each.type == "text"
            and each.name != levels.column.name
            and self.setting.step is None
            if len(texts := each.labels().texts) <= MOST_LEVELS and old.issubset(texts)
        ]

    def _new_names(self, levels: Levels) -> list[str]:
        """Ticked levels count as merged already."""
        names, ticked = self.table.new_names(), self.table.ticked()
        if len(ticked) > 1 or self.merged.text().strip():
            commonest = max(ticked, key=levels.counts.__getitem__, default=0)
            name = self.merged.text().strip() or names[commonest]
            names = [name if at in ticked else each for at, each in enumerate(names)]
        return names

    def _follow(self) -> None:
        if (levels := self.levels) is None:
            return
        ticked, alike = self.table.ticked(), self._alike(levels)
        hint = "Click a new name to change it, or tick the levels that are to be one."
        if len(ticked) > 1:
            hint = f"The ticked levels become {quoted(self._new_names(levels)[ticked[0]], 30)}."
        self.hint.setText(f"{hint} {unlisted(levels.different, len(levels.texts))}".strip())
        self.everywhere.setText(f"Also in {counted(len(alike), 'other column')} with these &levels")
        self.everywhere.setToolTip(tooltip(listed(alike, 20)))
        self.everywhere.setVisible(bool(alike))
        allow(self.merge, ticked, "Tick the levels to merge first.")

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
