"""The controls that set a rule of decision."""

import math
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QSlider, QWidget

from nbcore import limits
from nbcore.evaluation.payoff import Payoff
from nbcore.model.costs import LEAST_COST, MOST_COST, Stakes
from nbcore.model.rule import Rule, Way
from nbcore.wording import decisions as wording
from nbgui.tabs.classify.results.decide.number_field import NumberField
from nbgui.widgets.buttons import allow, button
from nbgui.widgets.chooser import chooser, set_items
from nbgui.widgets.layout import across, caption, down, panel, surface
from nbgui.widgets.pages import Segments
from nbgui.widgets.terms import TermLink
from nbgui.widgets.text import Text, tooltip

_STEPS = 1000
_WAYS: dict[Way, tuple[str, str]] = {
    "top": ("Top N", "You can act on only so many rows: take the likeliest."),
    "cost": ("Least cost", "One mistake is dearer than the other: let Bayes’ rule weigh them."),
    "threshold": ("Threshold", "Act on each row that is at least so likely."),
}
_MISS = (
    "What you lose by leaving a row that you look for, beyond what acting on it would have cost. "
    "If acting does not always help, count only the share that it would."
)
_FALSE_ALARM = "What you lose by acting on any other row."
_LOWER = "Lower finds more, with more false alarms."


class RuleControls(QWidget):
    # Carries the Rule.
    changed = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._payoff: Payoff | None = None
        # The payoff's; or a later one, while that is being worked out.
        self._rule: Rule | None = None
        self.way = Segments("Decide by", *(title for title, _ in _WAYS.values()), fills=True)
        for at, (_, tip) in enumerate(_WAYS.values()):
            self.way.setTabToolTip(at, tooltip(tip))
        self.way.currentChanged.connect(
            lambda at: self.change(way=list(_WAYS)[at], beside_top="likeliest")
        )
        self.scope = Segments("What has a cost", "One class", "Every mistake", fills=True)
        self.scope.currentChanged.connect(lambda at: self.change(way="table" if at else "cost"))
        self.positive = chooser("Class to look for", "It is set against all the others.", letters=8)
        self.positive.activated.connect(lambda: self.change(positive=self.positive.currentText()))
        tip = "Forget the rule, and predict the most probable class."
        self._reset = button("Reset", self._forget, tip, look="link")
        self._build_amounts()
        self._class = panel(across(caption("Look for", self.positive), (self.positive, 1)))
        self.hint, self.working = Text("", "caption", muted=True), Text("", "caption")
        self._sliding = panel(down(self.slider, self.hint, spacing=2))
        rule = TermLink("Bayes’ decision rule", "decision-rule", "caption", strong=True)
        self._working = surface("tile", down(rule, self.working, margin=8, spacing=2))
        self.setLayout(
            down(
                across(caption("Decide by", size="heading"), None, self._reset),
                self.way,
                self.scope,
                self._class,
                self._top,
                self._threshold,
                self._sliding,
                self._costs,
                self._working,
            )
        )

    def show_payoff(self, payoff: Payoff | None) -> None:
        self._payoff, self._rule = payoff, payoff.rule if payoff else None
        if payoff is None:
            return
        rule, model, total = payoff.rule, payoff.result.model, payoff.cut.all_rows
        is_by_cost, stakes = rule.way in ("cost", "table"), rule.stakes or Stakes()
        steps = min(math.ceil(total), _STEPS) if rule.way == "top" else _STEPS
        with QSignalBlocker(self.way), QSignalBlocker(self.scope), QSignalBlocker(self.slider):
            self.way.setCurrentIndex(list(_WAYS).index("cost" if is_by_cost else rule.way))
            self.scope.setCurrentIndex(rule.way == "table")
            self.slider.setRange(rule.way == "top", steps)
            self.slider.setSingleStep(max(steps // 100, 1))
            self.slider.setPageStep(max(steps // 20, 1))
            share = payoff.cut.effort if rule.way == "top" else rule.threshold
            self.slider.setValue(round(share * steps))
        self.slider.setAccessibleName("Rows to act on" if rule.way == "top" else "Threshold")
        set_items(self.positive, model.classes, model.classes.index(rule.positive))
        self.top.show_value(rule.top or 1)
        self.threshold.show_value(100 * rule.threshold)
        self.miss.show_value(stakes.miss)
        self.false_alarm.show_value(stakes.false_alarm)
        self.hint.setText(wording.equivalent(payoff) if rule.way == "top" else _LOWER)
        self.working.setText("\n".join(wording.working(payoff)))
        for part, is_shown in (
            (self.scope, is_by_cost and len(model.classes) > 2),
            (self._class, rule.way != "table"),
            (self._top, rule.way == "top"),
            (self._threshold, rule.way == "threshold"),
            (self._sliding, not is_by_cost),
            (self._costs, rule.way != "table"),
            (self._working, is_by_cost),
        ):
            part.setVisible(is_shown)
        has_rule = model.recipe.has_rule or not model.decision.is_plain or rule.stakes
        allow(self._reset, has_rule, "There is no rule yet: the most probable class is predicted.")

    def change(self, **values: Any) -> None:
        if self._rule:
            self._rule = replace(self._rule, **values)
            self.changed.emit(self._rule)

    def cut_at(self, rows: float) -> None:
        """By the top so many, or by the threshold that takes them."""
        if (payoff := self._payoff) is None:
            return
        if payoff.rule.way == "top":
            self.change(top=max(round(rows), 1))
        elif payoff.rule.way == "threshold":
            self.change(threshold=round(payoff.gains.threshold_at(rows), 6))

    def _build_amounts(self) -> None:
        self.top = NumberField("Rows to act on", 1, limits.TOTAL_WEIGHT, is_whole=True)
        self.top.entered.connect(lambda value: self.change(top=int(value)))
        self.threshold = NumberField("Threshold, in percent", 0, 100, unit="%")
        self.threshold.entered.connect(lambda value: self.change(threshold=round(value / 100, 11)))
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.valueChanged.connect(self._slide)
        self.miss = NumberField("Cost of a miss", LEAST_COST, MOST_COST, _MISS)
        self.false_alarm = NumberField("Cost of a false alarm", LEAST_COST, MOST_COST, _FALSE_ALARM)
        for field in (self.miss, self.false_alarm):
            field.entered.connect(self._price)
        self._top = panel(across(caption("Act on the top", self.top), None, self.top))
        self._threshold = panel(across(TermLink("Threshold", "threshold"), None, self.threshold))
        self._costs = panel(
            down(
                across(caption("A miss costs", self.miss), None, self.miss),
                across(caption("A false alarm costs", self.false_alarm), None, self.false_alarm),
                spacing=4,
            )
        )

    def _slide(self, step: int) -> None:
        share = step / self.slider.maximum()
        if self._payoff and self._payoff.rule.way == "top":
            self.cut_at(share * self._payoff.cut.all_rows)
        else:
            self.change(threshold=share)

    def _price(self) -> None:
        self.change(stakes=Stakes(self.miss.value, self.false_alarm.value))

    def _forget(self) -> None:
        if self._rule:
            self._rule = Rule("likeliest", self._rule.positive)
            self.change()
