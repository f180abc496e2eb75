"""Cutting a number into bands, or into two classes."""

from PySide6.QtWidgets import QSpinBox

from nbcore.insight.ranges import round_cuts
from nbcore.preparing.level_counts import Levels
from nbcore.preparing.pointed import Call, Cutoff
from nbcore.preparing.steps import Derive, Step
from nbcore.tables.column import Column
from nbgui.tabs.classify.preparing.forms.base import (
    ColumnForm,
    Setting,
    Unfinished,
    is_call,
    labelled,
    text_of,
)
from nbgui.widgets.layout import across, down
from nbgui.widgets.text import Text

_USUAL_BANDS, _MOST_BANDS = 4, 20


class _NumberForm(ColumnForm):
    needs = "This needs a column of numbers."

    @staticmethod
    def suits(column: Column) -> bool:
        return column.is_numeric


def _round_cuts(levels: Levels, count: int) -> list[str]:
    values, counts = levels.spread
    cuts = round_cuts(values, counts, count, levels.column.unit) if len(values) > 1 else values
    return [levels.typed(cut) for cut in cuts.tolist()]


class BandsForm(_NumberForm):
    title, icon = "Bands", "chart-no-axes-column"
    purpose = "Cut a number into ranges, such as age groups"

    def __init__(self, setting: Setting) -> None:
        super().__init__(setting)
        self.cuts, self.name = self.line("Cuts", hint="such as 18, 65"), self.name_field()
        self.count = QSpinBox(minimum=2, maximum=_MOST_BANDS, value=_USUAL_BANDS, suffix=" bands")
        self.count.setAccessibleName("Number of bands to suggest")
        self.count.valueChanged.connect(self._suggest)
        untick = "The number itself is then left out, so that it does not count twice."
        self.setLayout(
            down(
                labelled("&Column", self.column),
                labelled(
                    "C&ut at",
                    self.cuts,
                    "Each band starts at its cut. Merge can rename them afterwards.",
                ),
                labelled("&Or suggest cuts for about equally many rows", self.count),
                labelled("&Name", self.name, untick),
                None,
                spacing=12,
            )
        )
        self.setFocusProxy(self.cuts)

    @classmethod
    def can_show(cls, step: Step) -> bool:
        return is_call(step, lambda x: x.function == "bands" and str not in map(type, x.values))

    def show_levels(self, levels: Levels, is_the_steps_own: bool) -> None:
        call = self.setting.call if is_the_steps_own else None
        cuts = map(levels.typed, call.values) if call else _round_cuts(levels, self.count.value())
        self.cuts.setText(", ".join(cuts))
        self.cuts.selectAll()
        self.suggest_name(self.name, f"{levels.column.name} band")

    def step_on(self, levels: Levels) -> Step:
        if not (cuts := levels.numbers(self.cuts.text())):
            raise Unfinished("Type where to cut, and the bands appear here.")
        cuts = tuple(sorted(set(cuts)))
        return Derive(text_of(self.name), Call("bands", levels.column.name, cuts).formula)

    def _suggest(self, count: int) -> None:
        if self.levels:
            self.cuts.setText(", ".join(_round_cuts(self.levels, count)))


class CutoffForm(_NumberForm):
    title, icon = "Two classes from a number", "split"
    purpose = "Make a target such as “7 or more is good”"
    makes_the_target = True

    def __init__(self, setting: Setting) -> None:
        super().__init__(setting)
        own = Cutoff.of(setting.step.formula) if isinstance(setting.step, Derive) else None
        self._own, self.cut = own, self.line("The least value of the upper class")
        self.high = self.line("The upper class", own.high if own else "", "high")
        self.low = self.line("The lower class", own.low if own else "", "low")
        self.name = self.name_field()
        about = (
            "It becomes the target. The number is then no evidence: it would give the answer away."
        )
        upper = across((labelled("&At least", self.cut), 1), (labelled("&is called", self.high), 2))
        self.setLayout(
            down(
                labelled("&Column", self.column),
                upper,
                labelled("Anything &less is called", self.low),
                labelled("&Name", self.name),
                Text(about, "caption", muted=True),
                None,
                spacing=12,
            )
        )
        self.setFocusProxy(self.cut)

    @classmethod
    def can_show(cls, step: Step) -> bool:
        return isinstance(step, Derive) and Cutoff.of(step.formula) is not None

    def show_levels(self, levels: Levels, is_the_steps_own: bool) -> None:
        own = self._own if is_the_steps_own else None
        self.cut.setText(levels.typed(own.cut) if own else "".join(_round_cuts(levels, 2)[-1:]))
        self.cut.selectAll()
        self.suggest_name(self.name, f"{levels.column.name} class")

    def step_on(self, levels: Levels) -> Step:
        if not (cut := self.cut.text().strip()):
            raise Unfinished("Type where the upper class starts.")
        cutoff = Cutoff(
            levels.column.name, levels.number(cut), text_of(self.high), text_of(self.low)
        )
        return Derive(text_of(self.name), cutoff.formula)
