"""A table, the choices for it, and what has come of them."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from nbcore.evaluation.result import Evaluation
from nbcore.messages import Refusal, quoted
from nbcore.model.naive_bayes import NaiveBayes
from nbcore.model.trained import Trained
from nbcore.tables.table import Table
from nbgui.session.choices import Choices
from nbgui.session.form import Form
from nbgui.session.run import Run

MOST_RUNS = 50


@dataclass(frozen=True, eq=False)
class Analysis:
    table: Table
    form: Form
    result: Evaluation | None = None
    # In place of a result, if the model was trained with no test.
    untested: Trained | None = None
    # The choices of the last model, until another file is opened.
    made_from: Choices | None = None
    # The last model outlives its result: Predict can still use it, and it may need saving.
    model: NaiveBayes | None = None
    is_unsaved: bool = False
    # The newest first.
    runs: tuple[Run, ...] = ()
    # The last choices that were sound, for while the form is not.
    earlier_choices: Choices | None = None

    @cached_property
    def choices(self) -> Choices | None:
        """None while something in the form is unsound."""
        with suppress(Refusal):
            return Choices(
                self.table.reading.options, self.form.recipe(), self.form.testing.scheme()
            )
        return None

    @cached_property
    def staleness(self) -> str:
        """Why the last model is out of date, in words that follow a colon; empty if it is not."""
        trained = self.result or self.untested
        if trained is None or self.made_from is None:
            opened = f"{quoted(self.table.name)} has been opened in Classify since it was trained"
            return opened if self.model else ""
        if trained.dataset.table is not self.table:
            return "its table has been read again since it was trained"
        with suppress(Refusal):
            if self.form.recipe() == self.made_from.recipe:
                return ""
        return "the settings in Classify have changed since it was trained"

    @property
    def is_result_stale(self) -> bool:
        """Another way to test leaves the model as it is, but not the result."""
        return bool(self.made_from and (self.staleness or self.choices != self.made_from))

    def opened(self, table: Table, form: Form) -> Self:
        """A table that was read again keeps its result, which is then out of date."""
        old, origin = self.table, table.reading.origin
        if (table, form.target, form.forced) == (old, self.form.target, self.form.forced):
            form = form.with_classes(self.form.classes) if self.form.classes else form
        opened = replace(self, table=table, form=form, earlier_choices=None)
        is_again = old.typed_rows is table.typed_rows or (origin and origin == old.reading.origin)
        if is_again:
            return opened
        return replace(opened, result=None, untested=None, made_from=None)

    def with_form(self, form: Form) -> Self:
        return replace(self, form=form, earlier_choices=self.choices or self.earlier_choices)

    def with_result(self, result: Evaluation, made_from: Choices) -> Self:
        return replace(self.with_untested(result, made_from), result=result, untested=None)

    def with_untested(self, trained: Trained, made_from: Choices) -> Self:
        made = replace(self, made_from=made_from, is_unsaved=True)
        return replace(made, result=None, untested=trained, model=trained.model)

    def with_run(self, run: Run) -> Self:
        """A run that repeats an earlier one to the last figure is not listed twice."""
        if any(map(run.repeats, self.runs)):
            return self
        run = replace(run, number=self.runs[0].number + 1 if self.runs else 1)
        return replace(self, runs=(run, *self.runs)[:MOST_RUNS])

    def decided(self, positive: str, threshold: float) -> Self:
        """The result follows with no new training; so does the form, if its target is the same."""
        result, made_from, form = self.result, self.made_from, self.form
        if result is None or made_from is None or made_from.recipe is None:
            return self
        if form.target == made_from.recipe.target:
            form = replace(form, decision=(positive, threshold))
        recipe = replace(made_from.recipe, positive=positive, threshold=threshold)
        result = result.decided(positive, threshold)
        return self.with_form(form).with_result(result, replace(made_from, recipe=recipe))

    def saved(self, model: NaiveBayes) -> Self:
        return replace(self, is_unsaved=self.is_unsaved and model is not self.model)
