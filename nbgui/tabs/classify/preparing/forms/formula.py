"""A column by formula."""

from nbcore.formulas.spelling import name_text
from nbcore.messages import Refusal
from nbcore.preparing.steps import Derive, Step
from nbgui.tabs.classify.preparing.forms.base import (
    Setting,
    StepForm,
    Unfinished,
    labelled,
    text_of,
)
from nbgui.tabs.classify.preparing.forms.formula_field import FormulaField
from nbgui.widgets.layout import caption, down
from nbgui.widgets.text import Text

_EXAMPLES = """weight / height^2
if(age < 18, "child", "adult")
log([monthly income] + 1)
sex = "male" and not missing(age)"""


class FormulaForm(StepForm):
    title, icon = "New column", "square-function"
    purpose = "Work a column out from others, by a formula"

    def __init__(self, setting: Setting) -> None:
        super().__init__(setting)
        numbers = [x.name for x in setting.table.columns if x.is_numeric]
        example = " + ".join([*map(name_text, numbers[-2:]), "1"])
        typed = setting.step.formula if isinstance(setting.step, Derive) else ""
        self.name = self.name_field()
        self.suggest_name(self.name, "New column")
        self.formula = FormulaField(setting.table.names, typed, f"such as {example}")
        self.formula.changed.connect(self.changed)
        parts = labelled("&Name", self.name), labelled("&Formula", self.formula)
        examples = down(caption("Examples"), Text(_EXAMPLES, "caption", muted=True), spacing=4)
        self.setLayout(down(*parts, examples, None, spacing=12))
        self.setFocusProxy(self.formula if typed else self.name)

    @classmethod
    def can_show(cls, step: Step) -> bool:
        return isinstance(step, Derive)

    def step(self) -> Step:
        if not self.formula.text().strip():
            raise Unfinished("Type a formula, and its values appear here.")
        return Derive(text_of(self.name), self.formula.text())

    def point_at(self, fault: Refusal | None) -> None:
        self.formula.edit.point_at(fault)
