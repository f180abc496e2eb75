"""`nbgui run`: repeat a project's current run."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path

from nbcore.messages import Refusal, quoted
from nbgui.cli.output import Output
from nbgui.cli.progress import progress_line
from nbgui.cli.reporting import add_report, check_report
from nbgui.cli.result_output import reported
from nbgui.session.deciding import rule_of
from nbgui.session.project.file import Command, Project, open_project
from nbgui.session.scheme_form import NoTest


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("project", type=Path, metavar="PROJECT.nbgui", help="one that nbgui saved")
    add_report(parser)


def run(arguments: Namespace) -> Output:
    check_report(arguments, [arguments.project])
    project = open_project(arguments.project)
    command, analysis = _command(project, arguments.project), project.session.analysis
    assert analysis
    assert command.choices.recipe
    # The result may be from before its table was read again.
    table = analysis.result.dataset.table if analysis.result else analysis.table
    with progress_line("Training and testing") as progress:
        result = replace(analysis, table=table).tested(command.choices, progress)
    smoothing = command.choices.recipe.smoothing
    kept = project.session.brief, rule_of(replace(analysis, result=result))
    return reported(result, smoothing, command.compares, command.has_rivals, arguments, *kept)[0]


def _command(project: Project, path: Path) -> Command:
    """That of the result; or, with none yet, what the settings say."""
    now, name = project.session.analysis, quoted(path.name)
    if now is None:
        raise Refusal(f"{name} holds no table, so it has no run. Open it in the window.")
    if project.command:
        return project.command
    choices = now.made_from or now.form.choices(now.table)
    if choices.scheme == NoTest():
        raise Refusal(f"{name} has no test to repeat. Open it in the window, and choose one.")
    return Command(choices, False)
