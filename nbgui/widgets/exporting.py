"""Exporting rows with their predictions: what the file holds, then its name."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from nbcore.arrays import Ints
from nbcore.evaluation.result import Evaluation
from nbcore.exporting.listing import Listing
from nbcore.exporting.options import ExportOptions
from nbcore.insight.judged import Judged, Tested
from nbcore.progress import Progress, stage
from nbgui.widgets import dialogs, status
from nbgui.widgets.export_dialog import Doubt, ExportDialog
from nbgui.widgets.keeping import beside

_REASONS_IN_A_LIST = 3


def ask_to_export_tested(
    parent: QWidget,
    result: Evaluation,
    positive: int | None = None,
    top: int | None = None,
    predicted: int | None = None,
) -> None:
    """The tested rows; or the `top` so many for `positive`, or those that are `predicted` so."""
    judged, options = Tested(result), ExportOptions(row_numbers=True)
    entries = judged.in_file_order
    if predicted is not None:
        entries = entries[judged.chosen[entries] == predicted]
        positive = predicted if positive is None else positive
    if positive is not None or top is not None:
        options = list_to_act_on(judged, positive, top)
    ask_to_export(parent, judged, entries, options)


def list_to_act_on(judged: Judged, positive: int | None, top: int | None) -> ExportOptions:
    """The likeliest first, with a rank and reasons.

    A top list is its own answer: the most probable class of its rows may all be another.
    """
    name = judged.classes[judged.model.class_of_interest if positive is None else positive]
    return ExportOptions(
        predicted=top is None or not judged.model.decision.is_plain,
        top=top,
        rank=True,
        positive=name,
        reasons=_REASONS_IN_A_LIST,
        row_numbers=True,
    )


def ask_to_export(
    parent: QWidget,
    judged: Judged,
    entries: Ints,
    options: ExportOptions,
    then: Callable[[], object] = lambda: None,
    doubt: Doubt = lambda _: "",
) -> None:
    """`entries` are the listed ones, in their order."""
    what = "tested rows" if isinstance(judged, Tested) else "predictions"
    title = f"Export the {what}"

    def write(chosen: ExportOptions, path: Path) -> None:
        def work(progress: Progress) -> None:
            listing = Listing.of(judged, chosen, entries, stage(progress, 0, 0.05))
            listing.write(path, progress=stage(progress, 0.05, 1))

        status.save(parent, path, work, lambda _: then())

    def ask_for_name(chosen: ExportOptions) -> None:
        ending = f"top-{chosen.top}" if chosen.top else what.replace(" ", "-")
        name = beside(judged.table.reading.path, ending)
        dialogs.ask_to_save(parent, title, dialogs.TABLE_FORMATS, name, partial(write, chosen))

    dialog = ExportDialog(parent, title, judged, entries, options, doubt)
    dialog.chosen.connect(ask_for_name)
    dialog.open()
