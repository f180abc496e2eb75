"""`nbgui evaluate`: train and test."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from nbcore.evaluation.evaluate import run_test
from nbcore.evaluation.scheme import Scheme
from nbcore.evaluation.schemes import SCHEMES
from nbcore.messages import Refusal, listed
from nbcore.options import flags_of, switch
from nbgui.cli import options
from nbgui.cli.output import Output
from nbgui.cli.progress import progress_line
from nbgui.cli.reporting import add_report, check_report
from nbgui.cli.result_output import reported


def add_arguments(parser: ArgumentParser) -> None:
    options.add_model(parser)
    group = parser.add_argument_group("testing")
    flags = {flag.name: flag for scheme in SCHEMES for _, flag in flags_of(scheme)}
    for scheme in SCHEMES:
        own = flags.pop(scheme.flag, switch(scheme.flag, scheme.note or scheme.title))
        options.add_flag(group, own)
    for flag in flags.values():
        options.add_flag(group, flag)
    add = group.add_argument
    add("--compare", action="store_true", help="also test the other mode, textbook or tuned")
    purpose = "also test the other mode, logistic regression and a random forest"
    add("--rivals", action="store_true", help=purpose)
    purpose = "save the data, the choices and the result, for the window or nbgui run"
    parser.add_argument("--save-project", type=Path, metavar="OUT.nbgui", help=purpose)
    add_report(parser)


def run(arguments: Namespace) -> Output:
    recipe, testing = options.recipe(arguments), _scheme(arguments)
    check_report(arguments, [arguments.file, testing.file])
    if arguments.save_project:
        from nbgui.cli.save_project import evaluate_and_save  # It imports all of the session.

        return evaluate_and_save(arguments, recipe, testing)
    with progress_line("Training and testing") as progress:
        result = run_test(options.table(arguments), recipe, testing, progress)
    return reported(result, recipe.smoothing, arguments.compare, arguments.rivals, arguments)[0]


def _scheme(arguments: Namespace) -> Scheme:
    """The one whose flag was given, or else the first."""
    named = [each for each in SCHEMES if each.flag in arguments]
    kind = named[-1] if named else SCHEMES[0]
    own = {kind.flag, *(flag.name for _, flag in flags_of(kind))}
    # A scheme may take the flag of one other as an option.
    if len(named) > 2 or not own >= {each.flag for each in named}:
        flags = listed(each.flag for each in named)
        raise Refusal(f"{flags} are different ways to test. Give only one.")
    given = options.given(kind, arguments)
    if "--repeats" in arguments and "repeats" not in given:
        raise Refusal("--repeats repeats a holdout. Use it with --test-size, or leave it out.")
    return kind(**given)
