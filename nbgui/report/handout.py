"""A problem of the calculator as a page to print, and its key."""

from collections.abc import Iterator

from nbcore.bayes.diagnosis import Diagnosis
from nbcore.bayes.examples import Posed
from nbcore.bayes.formula import as_text
from nbcore.bayes.solution import Solution
from nbcore.bayes.styles import Style
from nbcore.bayes.working import Working
from nbcore.wording import problems
from nbcore.wording.documents import Extras, rows_of, sections
from nbgui.report.markup import Html, document, grid, para, tag

# Beside the names. A wider table goes on in another.
_MOST_COLUMNS = 8
# A longer table would take pages. The steps work its most probable rows.
_MOST_ROWS = 40


def handout(posed: Posed, solution: Solution, style: Style, *, has_key: bool) -> str:
    title = posed.title or "A problem on Bayes' rule"
    rows, notes = problems.givens(posed)
    body = [
        tag("h1", title),
        para("Name: " + "_" * 40, "muted"),
        *(para(line, "said after") for line in posed.question.splitlines()),
        tag("h3", "What is known"),
        *_tables(rows),
        *map(para, notes),
        tag("h3", "To find"),
        para(problems.question(posed, solution), "said"),
    ]
    if has_key:
        if isinstance(posed, Diagnosis) and posed.is_solving:  # The sheet gives no other value.
            posed = posed.solved()
            solution = Solution(posed.solve())
        working = Working(solution.table, style)
        body += _key(title, working, problems.extras(posed, solution, working))
    return document(title, body, for_pdf=True)


def _key(title: str, working: Working, extras: Extras) -> Iterator[str]:
    heading = tag("h1", f"Key: {title}")
    yield Html(heading.replace("<h1>", '<h1 style="page-break-before: always">', 1))
    yield para(extras.lead, "lead")
    if len(working.table.hypotheses) <= _MOST_ROWS:
        yield from _tables(rows_of(working))
    for section in sections(working, extras):
        yield tag("h3", section.title)
        yield para(section.sentence, "muted")
        yield from (para(as_text(line)) for line in (section.formula, *section.worked))


def _tables(rows: list[list[str]]) -> Iterator[str]:
    for start in range(1, len(rows[0]) if rows else 0, _MOST_COLUMNS):
        head, *body = ([row[0], *row[start : start + _MOST_COLUMNS]] for row in rows)
        count = len(head) - 1
        yield grid(head, body, (1.5, *[1] * count), "l" + "r" * count, "grid spaced")
    yield Html('<p class="small">&nbsp;</p>' if rows else "")
