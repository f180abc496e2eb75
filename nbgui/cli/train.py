"""`nbgui train`: fit on all the labelled rows, and save the model."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from nbcore.messages import counted, names
from nbcore.model.trained import train_untested
from nbcore.storage.model_file import is_model_file, save_model
from nbgui.cli import options
from nbgui.cli.output import Output
from nbgui.cli.progress import progress_line
from nbgui.cli.replacing import add_overwrite, check_output


def add_arguments(parser: ArgumentParser) -> None:
    options.add_model(parser)
    parser.add_argument(
        "--output", type=Path, required=True, metavar="MODEL.json", help="where to save the model"
    )
    add_overwrite(parser)


def run(arguments: Namespace) -> Output:
    recipe = options.recipe(arguments)
    check_output(arguments.output, "an nbgui model", is_model_file, arguments, [arguments.file])
    with progress_line("Training") as progress:
        model = train_untested(options.table(arguments), recipe, progress).model
    save_model(model, arguments.output)
    text = (
        f"Trained on {counted(model.rows_trained, 'row')} and "
        f"{counted(len(model.columns), 'column')}, to tell {names(model.classes)} apart.\n"
        f"Saved as {arguments.output}."
    )
    return Output(
        text, {"classes": model.classes, "rows_trained": model.rows_trained}, model.notices
    )
