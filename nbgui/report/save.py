"""Writes the report to a file."""

from collections.abc import Mapping
from pathlib import Path

from nbcore.evaluation.result import Evaluation
from nbcore.evaluation.rivals import Standings, filled_in
from nbcore.evaluation.yardsticks.effort import is_quick, seconds
from nbcore.files import atomic_writer
from nbcore.messages import Refusal, quoted
from nbcore.model.rule import Rule
from nbcore.progress import Progress, stage, unwatched
from nbgui.report.page import SIGNATURE, report_page
from nbgui.report.pdf import as_pdf
from nbgui.session.brief import USUAL, Brief

# Near the start of a PDF, and near the end of a page.
_MARKS = b"/Creator (" + "\ufeffnbgui".encode("utf-16-be"), SIGNATURE.encode()
_BYTES_SEARCHED = 4096
# Past these the report itself takes seconds, and the guess at the rivals' time is least sure.
_MANY_CLASSES, _MANY_COLUMNS, _SECONDS_IF_LARGE = 50, 500, 2


def is_report(path: Path) -> bool:
    with path.open("rb") as stream:
        start = stream.read(_BYTES_SEARCHED)
        stream.seek(max(path.stat().st_size - _BYTES_SEARCHED, 0))
        ends = start + stream.read()
    return any(mark in ends for mark in _MARKS)


def has_time_for_rivals(result: Evaluation) -> bool:
    model = result.model
    is_large = len(model.classes) > _MANY_CLASSES or len(model.columns) > _MANY_COLUMNS
    return seconds(result) <= _SECONDS_IF_LARGE if is_large else is_quick(result)


def save_report(
    result: Evaluation,
    path: Path,
    progress: Progress = unwatched,
    *,
    brief: Brief = USUAL,
    rule: Rule | None = None,
    standings: Standings | None = None,
    smoothing: float = 1.0,
    is_apart: bool = False,
    case: Mapping[str, str] | None = None,
) -> None:
    """Models that the `standings` lack are tested first, if that takes only seconds.

    `smoothing` and `is_apart` are for that, as in `filled_in`.
    """
    ending = path.suffix.lower()
    if ending not in (".html", ".htm", ".pdf"):
        raise Refusal(f"{quoted(path.name)} cannot be a report. End its name in .html or .pdf.")
    brief.check()
    standings = standings or Standings(result)
    if "summary" in brief.sections and standings.waiting and has_time_for_rivals(result):
        *_, standings = filled_in(standings, smoothing, stage(progress, 0, 0.6), is_apart)
        progress = stage(progress, 0.6, 1)
    others = standings if len(standings.tested) > 1 else None
    is_pdf = ending == ".pdf"
    page = report_page(result, stage(progress, 0, 0.8), brief, rule, others, is_pdf, case)
    data = as_pdf(page, stage(progress, 0.8, 1)) if is_pdf else page.encode(errors="replace")
    inputs = [result.dataset.table.reading.path, result.held_out.table.reading.path]
    with atomic_writer(path, inputs) as stream:
        stream.write(data)
