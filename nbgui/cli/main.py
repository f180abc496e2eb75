"""Parses a command line, runs its subcommand and prints the outcome."""

import argparse
import gc
import sys
from collections.abc import Sequence
from importlib import import_module
from types import ModuleType
from typing import NoReturn

from nbcore.messages import Refusal
from nbgui import __version__, codes
from nbgui.cli.output import emit, with_flag
from nbgui.cli.streams import remark, standard_streams

# Each is a module of this package, with add_arguments(parser) and run(arguments) -> Output.
SUBCOMMANDS = {
    "inspect": "show how a table is read, and what kind each column is",
    "evaluate": "train Naive Bayes on a table, and test it",
    "run": "repeat the current run of a project",
    "train": "train Naive Bayes on all of a table, and save the model",
    "predict": "classify a table with a saved model",
    "bayes": "work Bayes' rule on typed probabilities",
    "network": "question, sample or convert a Bayesian network",
    "menu": "add nbgui to the system's menu, or remove it",
}
_CODED = "read {22} and the like as the characters with those Unicode numbers"


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Refusal(f"{message}. See {self.prog} --help.")


def main(arguments: Sequence[str]) -> int:
    """The exit status: 0, or 2 for a refusal."""
    with standard_streams():
        try:
            parsed = _parser(arguments[0]).parse_args(codes.decoded(arguments))
            emit(parsed.run(parsed), parsed.json)
        except Refusal as refusal:
            remark(f"nbgui: {with_flag(refusal.message, refusal.cure)}")
            return 2
        except KeyboardInterrupt:
            return 130
    return 0


def _parser(chosen: str) -> argparse.ArgumentParser:
    parser = _Parser(
        prog="nbgui",
        usage="nbgui [FILE]\n       nbgui COMMAND ...",
        description="Naive Bayes and Bayes' rule. With no command, opens the window.",
    )
    parser.add_argument("--version", action="version", version=f"nbgui {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, purpose in SUBCOMMANDS.items():
        # No abbreviations: a flag added later would make a script's short form ambiguous.
        command = commands.add_parser(
            name, prog=f"nbgui {name}", help=purpose, description=purpose, allow_abbrev=False
        )
        if name == chosen:  # The others may import pandas, which takes half a second.
            module = _imported(f"nbgui.cli.{name}")
            module.add_arguments(command)
            command.add_argument("--json", action="store_true", help="print one JSON object")
            command.add_argument(codes.FLAG, action="store_true", help=_CODED)
            command.set_defaults(run=module.run)
    return parser


def _imported(name: str) -> ModuleType:
    """Imports make many objects and no garbage, so the collector is spared them, at exit too."""
    if name in sys.modules or not gc.isenabled():
        return import_module(name)
    gc.disable()
    try:
        return import_module(name)
    finally:
        gc.freeze()
        gc.enable()
