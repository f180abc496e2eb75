"""The sorts of step that the window offers, in the groups of its menu."""

from nbcore.preparing.steps import Step
from nbgui.tabs.classify.preparing.forms.base import StepForm
from nbgui.tabs.classify.preparing.forms.cells import BlankForm, CorrectForm, FillForm
from nbgui.tabs.classify.preparing.forms.formula import FormulaForm
from nbgui.tabs.classify.preparing.forms.levels import MergeForm, PoolForm
from nbgui.tabs.classify.preparing.forms.numbers import BandsForm, CutoffForm
from nbgui.tabs.classify.preparing.forms.parts import PartForm
from nbgui.tabs.classify.preparing.forms.rows import CopiesForm, FilterForm

Sort = type[StepForm]
GROUPS: tuple[tuple[Sort, ...], ...] = (
    (FormulaForm, BandsForm, PartForm),
    (MergeForm, PoolForm, CutoffForm),
    (BlankForm, FillForm),
    (FilterForm, CopiesForm, CorrectForm),
)


def sort_of(step: Step) -> Sort:
    """The one that could have made it. Any formula can be typed."""
    pointed = (each for group in GROUPS for each in group if each is not FormulaForm)
    return next((each for each in pointed if each.can_show(step)), FormulaForm)
