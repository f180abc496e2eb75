"""All the work in one window. Its parts are imported late, since they need numpy and pandas."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

if TYPE_CHECKING:
    from nbcore.model.naive_bayes import NaiveBayes
    from nbcore.tables.table import Table
    from nbgui.session.analysis import Analysis
    from nbgui.session.brief import Brief
    from nbgui.session.draft import Draft
    from nbgui.session.network_file import NetworkFile
    from nbgui.session.predicting import Predicting
    from nbgui.session.problem import Problem

# About what a result holds for each entry, beside its posteriors.
_ENTRY_BYTES = 100


@dataclass(frozen=True, eq=False)
class Session:
    """A part is None until the user has done something in its tab."""

    analysis: "Analysis | None" = None
    predicting: "Predicting | None" = None
    problem: "Problem | None" = None
    network: "NetworkFile | None" = None
    # There is one for as long as the editor is open.
    draft: "Draft | None" = None
    brief: "Brief | None" = None

    def with_parts(self, **parts: Any) -> Self:
        """A newly trained model takes over in Predict, and another table closes the editor."""
        new = replace(self, **parts)
        if new.draft and new.table and new.table.source is not (self.table and self.table.source):
            new = replace(new, draft=None)
        if new.predicting and new.trained_model is not self.trained_model:
            return replace(new, predicting=replace(new.predicting, picked=None))
        return new

    @property
    def table(self) -> "Table | None":
        return self.analysis.table if self.analysis else None

    @property
    def rows_in_use(self) -> object:
        """Changes with the table as it was read, and with its steps."""
        return (now := self.analysis) and (now.table.source, now.form.steps)

    @property
    def trained_model(self) -> "NaiveBayes | None":
        return self.analysis.model if self.analysis else None

    @property
    def model_in_use(self) -> "NaiveBayes | None":
        return (self.predicting.picked if self.predicting else None) or self.trained_model

    @property
    def holds_own_work(self) -> bool:
        """Whether it is more than a look at a sample, or what is in some file already."""
        return bool(
            (self.analysis and self.analysis.is_more_than_a_trial)
            or (self.predicting and self.predicting.batch and not self.predicting.batch.is_exported)
            or (self.draft and self.draft.is_changed)
            or (self.brief and self.brief.is_typed)
            or (self.problem and self.problem.is_typed)
            or (self.network and self.network.is_unsaved)
        )

    @cached_property
    def large_values(self) -> dict[object, int]:
        """About how many bytes each takes, by a key that sessions which share it have in common."""
        tables: list[Table] = []
        sizes: dict[object, int] = {}
        if now := self.analysis:
            tables += [now.table, *([now.trained.dataset.table] if now.trained else [])]
            if now.result:
                tables.append(now.result.held_out.table)
                for tested in now.standings.held_out if now.standings else [now.result.held_out]:
                    sizes[tested] = tested.posteriors.nbytes + _ENTRY_BYTES * len(tested.rows)
        if self.predicting and (batch := self.predicting.batch):
            tables.append(batch.predictions.table)
            sizes[batch.predictions] = batch.predictions.posteriors.nbytes
        # A renamed table shares its rows.
        sizes |= {table.source.typed_rows: _bytes_of(table.source) for table in tables}
        for table in tables:
            made = set(table.columns).difference(table.source.columns)
            sizes |= dict.fromkeys(made, 8 * len(table))
        return sizes


def _bytes_of(table: "Table") -> int:
    """Its numbers, its text and its file."""
    copy = table.reading.copy
    return 8 * len(table) * len(table.columns) + 2 * len(
        copy.data if copy else table.reading.pasted or ""
    )
