"""The report, as one self-contained page in the plain HTML that Qt can also lay out as a PDF."""

import time
from collections.abc import Callable, Iterator, Mapping

from nbcore.evaluation.payoff import own_rule
from nbcore.evaluation.result import Evaluation
from nbcore.evaluation.rivals import Standings
from nbcore.insight.highlights import leaders, payoff_to_show
from nbcore.model.rule import Rule
from nbcore.progress import Progress, nth_of, stage, unwatched
from nbcore.wording import report as wording
from nbgui import __version__
from nbgui.report import appendix, copyable, details, example, repeat
from nbgui.report.first_page import first_page
from nbgui.report.markup import Cell, Html, boxes, document, joined, label, para, tag
from nbgui.report.matter import Matter
from nbgui.report.program import NAME
from nbgui.session.brief import SECTIONS, USUAL, Brief, Section

SIGNATURE = "Naive Bayes by nbgui"
"""A report is known again by it."""
_PARAGRAPHS = 6
_NOT_FOUND = "If nbgui is not found, write the program's whole path in its place."


def report_page(
    result: Evaluation,
    progress: Progress = unwatched,
    brief: Brief = USUAL,
    rule: Rule | None = None,
    standings: Standings | None = None,
    for_pdf: bool = False,
    case: Mapping[str, str] | None = None,
) -> str:
    """`rule` is the result's as the user set it, which may put a price on a top list.

    `case` is the one to explain, as it was typed.
    """
    rule = rule or own_rule(result.model)
    matter = Matter(
        brief,
        payoff_to_show(result, rule),
        rule.way != "likeliest",
        leaders(result, details.COLUMNS_DRAWN, stage(progress, 0, 0.3)),
        standings,
        for_pdf,
        case or {},
    )
    title = " ".join(brief.title.split()) or wording.usual_title(result)
    body, later = list(_head(matter, title)), [key for key in _LATER if key in brief.sections]
    signature = para(f"{SIGNATURE} {__version__}.", "note")
    if "summary" in brief.sections:
        parts = [*body, first_page(matter), *([] if later else [signature])]
        body = [tag("section", joined(parts), "sheet")]
    for at, key in enumerate(later):
        part = nth_of(stage(progress, 0.4, 1), at, len(later))
        part(0)
        heading, content = tag("h2", SECTIONS[key][0]), joined(_LATER[key](matter, part), "\n")
        whole = joined([heading, content, *([signature] if key == later[-1] else [])])
        body.append(tag("section", whole, "whole") if key == "repeat" else whole)
    return document(title, body, for_pdf)


def _head(matter: Matter, title: str) -> Iterator[Html]:
    brief, today = matter.brief, time.localtime()
    date = f"{today.tm_mday} {time.strftime('%B %Y', today)}"
    yield tag("h1", title)
    yield para(" · ".join(filter(None, (brief.author.strip(), date))), "muted")
    asked = wording.question(matter.result), wording.omissions(matter.result)
    yield para(" ".join(filter(None, asked)), "question")
    if lines := [*filter(str.strip, brief.conclusion.splitlines())]:
        lines[_PARAGRAPHS - 1 :] = [" ".join(lines[_PARAGRAPHS - 1 :])]
        said = joined([label("Conclusion", "over"), *(para(x, "said") for x in lines)])
        yield boxes([Cell(said, "conclusion")], style="apart")


def _repeating(matter: Matter, progress: Progress) -> Iterator[Html]:
    result, code = matter.result, repeat.python(matter.result, bare=True)
    is_coded = matter.for_pdf and not all(map(copyable.is_plain, repeat.arguments(result, True)))
    remark = " Letters that a PDF might garble are spelled as codes." if is_coded else ""
    if matter.for_pdf and repeat.ON_WINDOWS:
        remark += " The lines are joined for Command Prompt."
    yield para(f"{repeat.where_to_run(result)} {_NOT_FOUND}{remark}")
    yield boxes([Cell(tag("pre", _command(matter)), "code")], style="spaced")
    yield para(wording.unrepeated(matter.payoff), "note")
    yield para("Or in Python, in the same folder:", "after")
    yield boxes(
        [Cell(tag("pre", copyable.for_python(code) if matter.for_pdf else code), "code")],
        style="spaced",
    )


def _command(matter: Matter) -> str:
    if not matter.for_pdf:
        return repeat.command(matter.result, bare=True)
    spelled = copyable.for_windows if repeat.ON_WINDOWS else copyable.for_posix
    return spelled([NAME, *repeat.arguments(matter.result, True)])


_LATER: dict[Section, Callable[[Matter, Progress], Iterator[Html]]] = {
    "scores": details.scores,
    "columns": details.ranked_columns,
    "example": example.prediction,
    "method": details.method,
    "repeat": _repeating,
    "parameters": appendix.parameters,
}
