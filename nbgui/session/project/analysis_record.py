"""The work in Classify, as a project stores it."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Self

from nbcore.evaluation.result import Evaluation
from nbcore.progress import stage
from nbcore.schema import Items
from nbcore.storage.project.packing import CopyRecord, Number, Packer, Unpacker
from nbcore.storage.project.results import Misfit, TrainedRecord
from nbcore.storage.project.standings import StandingsRecord
from nbgui.session.analysis import Analysis
from nbgui.session.project.form_record import FormRecord, choices_from, choices_record
from nbgui.session.project.run_record import RunRecord


@dataclass(frozen=True)
class AnalysisRecord:
    table: Number
    form: FormRecord
    test_files: Items[CopyRecord]
    model: Number | None
    made_from: dict[str, Any] | None
    trained: TrainedRecord | None
    runs: Items[RunRecord]
    standings: StandingsRecord | None

    @classmethod
    def of(cls, analysis: Analysis, packer: Packer) -> Self:
        trained = analysis.trained
        return cls(
            packer.table(analysis.table),
            FormRecord.of(analysis.form, packer),
            list(map(packer.copy, analysis.test_copies_in_use)),
            packer.model(analysis.model) if analysis.model else None,
            choices_record(analysis.made_from, packer) if analysis.made_from else None,
            TrainedRecord.of(trained, packer) if trained else None,
            [RunRecord.of(run, packer) for run in analysis.runs],
            StandingsRecord.of(analysis.standings, packer) if analysis.standings else None,
        )

    def restore(self, unpacker: Unpacker) -> Analysis:
        """With no result, if that does not fit the data as this release understands it."""
        table = unpacker.table(self.table)
        copies = {each.path: each for each in map(unpacker.copy, self.test_files)}
        form = self.form.restore(table, unpacker)
        # Another's project must not have a file of this computer read, and then saved into it.
        if form.testing.file not in copies and unpacker.places.is_portable:
            form = replace(form, testing=form.testing.with_options(data=None))
        analysis = Analysis(
            table,
            form,
            model=None if self.model is None else unpacker.model(self.model),
            runs=tuple(run.restore(unpacker) for run in self.runs),
            test_copies=copies,
        )
        if self.trained is None:
            return analysis
        choices = choices_from(self.made_from, unpacker)
        with suppress(Misfit):
            trained = self.trained.restore(choices.scheme, unpacker)
            if not isinstance(trained, Evaluation):
                return analysis.with_untested(trained, choices)
            trained.prepare(stage(unpacker.progress, 0.9, 1))
            standings = self.standings.restore(trained, unpacker) if self.standings else None
            return analysis.with_result(trained, choices).with_standings(standings)
        return analysis
