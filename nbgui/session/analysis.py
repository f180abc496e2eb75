"""A table, the choices for it, and what has come of them."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Self

from nbcore.evaluation.evaluate import run_test
from nbcore.evaluation.result import Evaluation
from nbcore.evaluation.rivals import Standings
from nbcore.file_copy import FileCopy
from nbcore.files import stamp_of
from nbcore.messages import Refusal, quoted
from nbcore.model.naive_bayes import NaiveBayes
from nbcore.model.overview import Overview
from nbcore.model.trained import Trained
from nbcore.preparing.pointed import banded
from nbcore.progress import Progress, stage
from nbcore.reading.reader import copy_of
from nbcore.tables.table import Table
from nbcore.tables.typed_text import plate_of
from nbgui.session.choices import Choices
from nbgui.session.form import Form
from nbgui.session.refitting import refitted, with_bands, with_new_name
from nbgui.session.run import Run, ScoredRun
from nbgui.session.runs import with_run
from nbresources import is_sample

_RUNS_OF_A_TRIAL = 4


@dataclass(frozen=True, eq=False)
class Analysis:
    # As the form's steps leave it.
    table: Table
    form: Form
    result: Evaluation | None = None
    # In place of a result, if the model was trained with no test.
    untested: Trained | None = None
    # The choices of the last model, until another file is opened.
    made_from: Choices | None = None
    # The last model outlives its result: Predict can still use it.
    model: NaiveBayes | None = None
    # The newest first.
    runs: tuple[Run, ...] = ()
    # The last choices that were sound, for while the form is not.
    earlier_choices: Choices | None = None
    # Of the test files that have been used. Only those that are still in use are saved.
    test_copies: Mapping[Path, FileCopy] = field(default_factory=dict)
    # Where the table's file was, if it has since been found in another place.
    moved_from: Path | None = None
    # The result beside other models, as far as those have been tested.
    standings: Standings | None = None

    @property
    def trained(self) -> Trained | None:
        return self.result or self.untested

    @cached_property
    def choices(self) -> Choices | None:
        """None while something in the form is unsound."""
        with suppress(Refusal):
            return self.form.choices(self.table)
        return None

    @cached_property
    def staleness(self) -> str:
        """Why the last model is out of date, in words that follow a colon; empty if it is not."""
        trained = self.trained
        if trained is None or self.made_from is None:
            opened = f"{quoted(self.table.name)} has been opened in Classify since it was trained"
            return opened if self.model else ""
        if trained.dataset.table.source is not self.table.source:
            how = "edited" if plate_of(self.table.reading.pasted) else "read again"
            return f"its table has been {how} since it was trained"
        with suppress(Refusal):
            if self.form.recipe() == self.made_from.recipe:
                return ""
        return "the settings in Classify have changed since it was trained"

    @property
    def is_result_stale(self) -> bool:
        """Another way to test leaves the model as it is, but not the result."""
        return bool(self.made_from and (self.staleness or self.choices != self.made_from))

    @property
    def is_more_than_a_trial(self) -> bool:
        """Not so for a few runs on samples, or for choices alone, which the settings remember."""
        origins = [run.origin for run in self.runs]
        origins += [self.model.trained_on.path or ""] if self.model else []
        return (
            self.table.reading.pasted is not None
            or not all(isinstance(each, Path) and is_sample(each) for each in origins)
            or bool(self.form.steps)
            or len(self.runs) > _RUNS_OF_A_TRIAL
            or any(run.is_annotated for run in self.runs)
        )

    @property
    def is_of_earlier_rows(self) -> bool:
        """Whether the result holds its file as that was before a change."""
        trained, copy = self.trained, self.table.reading.copy
        earlier = trained.dataset.table.reading.copy if trained else None
        return bool(earlier and copy and earlier.data != copy.data)

    @property
    def test_copies_in_use(self) -> list[FileCopy]:
        """By the way to test that is chosen, by the result, or by a run on this table."""
        own = (run.choices for run in self.runs if run.origin == self.table.reading.origin)
        files = {each.scheme.file for each in (self.made_from, *own) if each}
        files.add(self.form.testing.file_in_use)
        return [copy for path, copy in self.test_copies.items() if path in files]

    def has_new_cases_in(self, table: Table) -> bool:
        """Whether another table has what the model needs, and lacks what it predicts."""
        if (trained := self.trained) is None:
            return False
        model, target = trained.model, trained.model.recipe.target
        is_lacking = not any(map(table.find, model.roots.get(target, (target,))))
        return is_lacking and all(map(table.find, model.inputs))

    def with_test_copy(self, copy: FileCopy | None) -> Self:
        if copy is None:
            return self
        in_use = {each.path: each for each in self.test_copies_in_use}
        return replace(self, test_copies=in_use | {copy.path: copy})

    def with_tests_from_disk(self) -> Self:
        copies = {path: replace(each, is_stored=False) for path, each in self.test_copies.items()}
        return replace(self, test_copies=copies)

    def tested(self, choices: Choices, progress: Progress) -> Evaluation:
        """Trains and tests, so call it on a worker."""
        assert choices.recipe
        if (file := choices.scheme.file) is None:
            return run_test(self.table, choices.recipe, choices.scheme, progress)
        copy = self.test_copies.get(file)
        if copy is None or (not copy.is_stored and stamp_of(file)):
            copy = copy_of(file)
        result = run_test(self.table, choices.recipe, choices.scheme.on(copy), progress)
        return replace(result, scheme=choices.scheme)

    def run(self, choices: Choices, progress: Progress) -> tuple[Evaluation, ScoredRun]:
        """As `tested`, for the window, whose only way to a threshold is over the test rows."""
        result = replace(self.tested(choices, stage(progress, 0, 0.8)), is_threshold_tuned=True)
        return result, ScoredRun.of(choices, result, stage(progress, 0.8, 1))

    def opened(self, table: Table, form: Form, is_edited: bool = False) -> Self:
        """A table that was read again, or edited, keeps its result, which is then out of date."""
        old, origin = self.table, table.reading.origin
        if (table, form.target, form.forced) == (old, self.form.target, self.form.forced):
            form = form.with_classes(self.form.classes) if self.form.classes else form
        opened = replace(self, table=table, form=form, earlier_choices=None)
        is_again = old.source.typed_rows is table.source.typed_rows
        is_again = is_again or bool(origin and origin == old.reading.origin)
        if is_edited:
            return replace(opened, moved_from=None)
        if is_again:
            is_reloaded = table.reading.copy is not old.reading.copy
            return opened.with_tests_from_disk() if is_reloaded else opened
        return replace(opened.with_tests_from_disk().without_result(), moved_from=None)

    def without_result(self) -> Self:
        return replace(self, result=None, untested=None, made_from=None, standings=None)

    def found_again(self, lost: Path, table: Table, form: Form) -> Self:
        """The file that was at `lost` is that of `table` now, and its runs follow it."""
        assert table.reading.path
        runs = (x.moved_to(table.reading.path) if x.origin == lost else x for x in self.runs)
        found = replace(self.opened(table, form), runs=tuple(runs))
        if self.table.reading.path != lost:
            return found
        return replace(found, moved_from=self.moved_from or lost)

    def prepared(self, overview: Overview, renamed: tuple[str, str] | None = None) -> Self:
        """With the table as other steps leave it, and perhaps a made column under a new name."""
        form = with_new_name(self.form, *renamed) if renamed else self.form
        form = with_bands(refitted(form, overview), banded(self.table), banded(overview.table))
        return replace(self.with_form(form), table=overview.table)

    def with_form(self, form: Form) -> Self:
        return replace(self, form=form, earlier_choices=self.choices or self.earlier_choices)

    def with_result(self, result: Evaluation, made_from: Choices) -> Self:
        made = replace(self.with_untested(result, made_from), result=result, untested=None)
        made = made.with_standings(self.standings)
        is_same_test = self.result and self.result.held_out is result.held_out
        if is_same_test or not made_from.scheme.file:
            return made
        return made.with_test_copy(result.held_out.table.reading.copy)

    def with_untested(self, trained: Trained, made_from: Choices) -> Self:
        made = replace(self, made_from=made_from, model=trained.model)
        return replace(made, result=None, untested=trained, standings=None)

    def with_standings(self, standings: Standings | None) -> Self:
        """If they are of this result's test, under whatever rule."""
        own = standings and self.result and standings.following(self.result)
        return replace(self, standings=own)._with_rivals_noted() if own else self

    def with_run(self, run: Run) -> Self:
        runs = with_run(self.runs, run)
        return self if runs is self.runs else replace(self, runs=runs)._with_rivals_noted()

    def _with_rivals_noted(self) -> Self:
        """In the result's run, so that restoring it tests them again."""
        if not (self.standings and self.standings.assessments and self.made_from):
            return self
        table, choices = self.standings.result.dataset.table, self.made_from
        runs = (
            replace(x, has_rivals=True) if not x.has_rivals and x.is_made_by(table, choices) else x
            for x in self.runs
        )
        return replace(self, runs=tuple(runs))
