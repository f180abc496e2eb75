"""Writes the report to a file."""

from pathlib import Path

from nbcore.evaluation.result import Evaluation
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


def is_report(path: Path) -> bool:
    with path.open("rb") as stream:
        start = stream.read(_BYTES_SEARCHED)
        stream.seek(max(path.stat().st_size - _BYTES_SEARCHED, 0))
        ends = start + stream.read()
    return any(mark in ends for mark in _MARKS)


def save_report(
    result: Evaluation,
    path: Path,
    progress: Progress = unwatched,
    *,
    brief: Brief = USUAL,
    rule: Rule | None = None,
) -> None:
    brief.check()
    ending = path.suffix.lower()
    if ending not in (".html", ".htm", ".pdf"):
        raise Refusal(f"{quoted(path.name)} cannot be a report. End its name in .html or .pdf.")
    if ending == ".pdf":
        data = as_pdf(report_page(result, stage(progress, 0, 0.7), brief), stage(progress, 0.7, 1))
    else:
        data = report_page(result, progress, brief).encode(errors="replace")
    inputs = [result.dataset.table.reading.path, result.held_out.table.reading.path]
    with atomic_writer(path, inputs) as stream:
        stream.write(data)
