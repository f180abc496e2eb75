"""Exports of predictions, against pandas' `to_csv` of the same rows and columns."""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import pandas as pd

import nbcore
from nbcore import ExportOptions
from nbcore.exporting.preview import Preview
from nbcore.insight.judged import Classified
from nbcore.progress import unwatched
from tests.benchmarks.timing import in_turns, ratio_row, timed, write_table

_RANKED = {"rank": True, "positive": "E", "reasons": 3}


def run():
    with TemporaryDirectory() as folder:
        path = write_table(Path(folder, "table.csv"), 200_000, text_columns=5)
        table, out = nbcore.read_table(path), Path(folder, "out.csv")
        predictions = nbcore.predict(nbcore.train(table, "label"), table)
        frame = pd.read_csv(path).join(predictions.to_frame())

        def export(**options):
            return partial(
                timed, partial(nbcore.export, predictions, out, ExportOptions(**options))
            )

        def preview():
            judged = Classified(predictions)
            Preview.of(judged, ExportOptions(**_RANKED), judged.in_file_order, unwatched)

        peer, *ours = in_turns(
            partial(timed, partial(frame.to_csv, out, index=False)),
            export(),
            export(**_RANKED),
            export(**_RANKED, top=500),
            partial(timed, preview),
            rounds=3,
        )
        # Unlike the peer, an export reads the file's text again, to give the cells as typed.
        goals = {
            "Exporting 200,000 × 20 with predictions": 1.5,
            "↳ ranked, with 3 reasons a row": 2.5,
            "↳ the top 500 of those": 0.5,
            "↳ their preview": 0.1,
        }
        for (what, most), each in zip(goals.items(), ours, strict=True):
            yield ratio_row(f"{what}, against `to_csv` of all", each, peer, "seconds", most)
