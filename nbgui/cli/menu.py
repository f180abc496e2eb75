"""`nbgui menu`: put nbgui in the system's menu, or take it out."""

from argparse import ArgumentParser, Namespace

from nbgui.cli.output import Output
from nbgui.desktop import system_menu


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "action",
        choices=("add", "remove"),
        help="for this user only; with the entry, a double click opens a project",
    )


def run(arguments: Namespace) -> Output:
    text = system_menu.add() if arguments.action == "add" else system_menu.remove()
    return Output(text, {"in_menu": system_menu.is_added()})
