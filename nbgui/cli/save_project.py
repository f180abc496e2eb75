"""`nbgui evaluate --save-project`: the same work, kept as the window would have it."""

from argparse import Namespace
from dataclasses import replace

from nbcore.evaluation.result import Evaluation
from nbcore.evaluation.scheme import Scheme
from nbcore.model.overview import Overview
from nbcore.model.preparation import with_steps
from nbcore.model.priors import class_index
from nbcore.model.recipe import Recipe
from nbcore.preparing.applying import apply_steps
from nbcore.progress import unwatched
from nbcore.reading.reader import copy_of, load
from nbcore.tables.options import ReadOptions
from nbcore.tables.table import Table
from nbgui.cli import options
from nbgui.cli.output import Output
from nbgui.cli.progress import progress_line
from nbgui.cli.replacing import check_output
from nbgui.cli.reporting import brief_for
from nbgui.cli.result_output import reported
from nbgui.cli.streams import remark
from nbgui.session.analysis import Analysis
from nbgui.session.choices import Choices
from nbgui.session.form import Form
from nbgui.session.project.file import Command, Project, is_from_a_command, save_project
from nbgui.session.project.filed import check_ending
from nbgui.session.run import ScoredRun
from nbgui.session.session import Session


def evaluate_and_save(arguments: Namespace, recipe: Recipe, scheme: Scheme) -> Output:
    path = arguments.save_project
    kind = "a project as --save-project left it"
    check_output(path, kind, is_from_a_command, arguments, [arguments.file, scheme.file])
    check_ending(path)
    table = load(copy_of(arguments.file), ReadOptions(**options.given(ReadOptions, arguments)))
    table, spelled = with_steps(table, recipe, unwatched)
    # With the table's own spelling of each name, which the window's renaming goes by.
    table = apply_steps(table, spelled.steps, spelled.marks)
    asked, overview = Choices(table.reading.options, recipe, scheme), Overview.of(table)
    with progress_line("Training and testing") as progress:
        result = Analysis(table, Form.of(overview, None, scheme)).tested(asked, progress)
    command = Command(asked, arguments.compare, arguments.rivals)
    output, standings = reported(
        result, recipe.smoothing, command.compares, command.has_rivals, arguments
    )
    form = Form.of(overview, _as_in_a_form(recipe, result), _with_own_names(scheme, table))
    analysis = Analysis(table, form).with_result(result, made_from := form.choices(table))
    analysis = analysis.with_standings(standings)
    if command.compares and standings and (other := standings.other):
        analysis = analysis.with_run(ScoredRun.of(made_from.in_mode_of(other.model.recipe), other))
    analysis = analysis.with_run(ScoredRun.of(made_from, result))
    brief = brief_for(result, arguments) if arguments.report else None
    project = Project(Session(analysis, brief=brief), command=command)
    # Apart from the notices, so that `nbgui run` prints the very same.
    remark(save_project(project, path).message)
    return output


def _as_in_a_form(recipe: Recipe, result: Evaluation) -> Recipe:
    """With each column and class as the table spells it."""
    made = result.model.recipe
    recipe = recipe.with_names(lambda name: result.dataset.table.column(name).name)
    if recipe.positive is not None or recipe.has_rule:
        recipe = replace(recipe, positive=made.positive, mistake_costs=made.mistake_costs)
    if isinstance(recipe.priors, str):
        return recipe
    classes = result.model.classes
    typed = {classes[class_index(name, classes, "A prior")]: p for name, p in recipe.priors.items()}
    return replace(recipe, priors={name: typed[name] for name in classes})


def _with_own_names(scheme: Scheme, table: Table) -> Scheme:
    choices = Choices(scheme=scheme)
    for name in scheme.reserved.values():
        choices = choices.renamed({name: table.column(name).name})
    return choices.scheme
