"""`nbgui inspect`: how a table is read."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from nbcore.messages import counted
from nbcore.model.kinds import Suggestion
from nbcore.model.overview import Overview
from nbcore.model.preparation import with_steps
from nbcore.model.recipe import IGNORE, Recipe
from nbcore.progress import unwatched
from nbgui.cli import options
from nbgui.cli.output import Output, aligned


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="the table to look at")
    options.add_reading(parser)
    options.add_steps(parser)


def run(arguments: Namespace) -> Output:
    recipe = Recipe("", **options.given(Recipe, arguments))
    table = with_steps(options.table(arguments), recipe, unwatched)[0]
    overview = Overview.of(table)
    target, columns, rows = overview.target, [], []
    for own, meant in zip(table.columns, overview.columns(), strict=True):
        name, missing = own.name, int(meant.missing().sum())
        suggestion = overview.suggestions[name]
        if name == overview.weights:
            suggestion = Suggestion(IGNORE, "counts the rows")
        sort = "text" if own.type == "date" else own.type
        columns.append({"name": name, "type": sort, "kind": suggestion.kind, "missing": missing})
        rows.append([name, own.type, suggestion.described(), f"{missing:,}"])
    lines = [
        f"{table.name}: {counted(len(table), 'row')}, {counted(len(columns), 'column')}",
        f"Read with: {table.reading.summary()}",
        "",
        aligned([["Column", "Type", "Kind", "Missing"], *rows], left=3),
        *([] if target is None else ["", f"Suggested target: {target}"]),
    ]
    data: dict[str, object] = {
        "rows": len(table),
        "has_header": table.reading.has_header,
        "columns": columns,
        "suggested_target": target,
    }
    return Output("\n".join(lines), data, [*table.notices, *overview.notices()])
