"""`nbgui inspect`: how a table is read."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from nbcore.messages import counted
from nbcore.model.hints import zeros_hint
from nbcore.model.kinds import suggest_kinds
from nbcore.model.target import suggest_target
from nbgui.cli import options
from nbgui.cli.output import Output, aligned


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="the table to look at")
    options.add_reading(parser)


def run(arguments: Namespace) -> Output:
    table = options.table(arguments)
    kinds = suggest_kinds(table)
    target = suggest_target(table, kinds)
    columns = [
        {
            "name": column.name,
            "type": "number" if column.type == "number" else "text",
            "kind": kinds[column.name].kind,
            "missing": int(column.missing().sum()),
        }
        for column in table.columns
    ]
    rows = [
        [column.name, column.type, kinds[column.name].described(), f"{entry['missing']:,}"]
        for column, entry in zip(table.columns, columns, strict=True)
    ]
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
    hints = [
        hint
        for column in table.columns
        if kinds[column.name].kind == "gaussian"
        for hint in zeros_hint(column)
    ]
    return Output("\n".join(lines), data, [*table.notices, *hints])
