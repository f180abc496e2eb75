"""`--report`, and the flags that say what goes in one."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from nbcore.evaluation.result import Evaluation
from nbcore.evaluation.rivals import Standings
from nbcore.messages import Refusal, listed, quoted
from nbcore.model.rule import Rule
from nbgui.cli.replacing import add_overwrite, check_output
from nbgui.session.brief import SECTIONS, USUAL, Brief, Section

_FLAGS = {
    "title": ("TEXT", "its title"),
    "author": ("NAME", "who wrote it"),
    "conclusion": ("TEXT", "what you advise; it opens the report"),
    "sections": ("LIST", f"some of {','.join(SECTIONS)} (all but example and parameters)"),
}


def add_report(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("report").add_argument
    add("--report", type=Path, metavar="OUT", help="write OUT.html or OUT.pdf")
    for name, (metavar, purpose) in _FLAGS.items():
        add(f"--report-{name}", metavar=metavar, help=purpose)
    add_overwrite(parser)


def check_report(arguments: Namespace, inputs: Iterable[Path | None]) -> None:
    """Before any long work."""
    if (given := _given(arguments)) and not arguments.report:
        raise Refusal(f"--report-{next(iter(given))} needs a report. Add --report OUT.pdf.")
    if arguments.report:
        from nbgui.report.save import is_report  # matplotlib takes half a second to import.

        replace(USUAL, **given).check()
        check_output(arguments.report, "an nbgui report", is_report, arguments, inputs)


def brief_for(result: Evaluation, arguments: Namespace, kept: Brief | None = None) -> Brief:
    """The flags overrule a project's brief. Words about another table or target are left out."""
    from nbcore.wording.report import subject  # Late, like all that only a report needs.

    brief, about = kept or USUAL, subject(result)
    if brief.subject != about:
        brief = replace(brief, title="", conclusion="")
    return replace(brief, subject=about, **_given(arguments))


def write_report(
    result: Evaluation,
    arguments: Namespace,
    smoothing: float,
    standings: Standings | None,
    kept: Brief | None = None,
    rule: Rule | None = None,
) -> None:
    """If one was asked for."""
    if arguments.report:
        from nbgui.report.save import save_report

        brief = brief_for(result, arguments, kept)
        save_report(
            result,
            arguments.report,
            brief=brief,
            rule=rule,
            standings=standings,
            smoothing=smoothing,
        )


def _given(arguments: Namespace) -> dict[str, Any]:
    typed = {name: getattr(arguments, f"report_{name}") for name in _FLAGS}
    given = {name: text for name, text in typed.items() if text is not None}
    return given | {"sections": _sections(given["sections"])} if "sections" in given else given


def _sections(typed: str) -> tuple[Section, ...]:
    names = typed.replace(",", " ").lower().split()
    if unknown := [name for name in names if name not in SECTIONS]:
        raise Refusal(
            f"A report has no section {quoted(unknown[0])}. Choose from "
            f"{listed(SECTIONS, len(SECTIONS))}."
        )
    return tuple(key for key in SECTIONS if key in names)
