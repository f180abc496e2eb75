"""Whatever option is declared gets its key in JSON, its flag, and its place in a command."""

import json
from argparse import ArgumentParser
from dataclasses import asdict, dataclass, fields
from typing import Annotated

import pytest

from nbcore import Derive, ReadOptions, Recipe, Where
from nbcore.options import Flag, changed, flags_of
from nbcore.schema import validated
from nbgui.cli.options import add_flag, given
from nbgui.report.repeat import flags


@dataclass(frozen=True, kw_only=True)
class LongerRecipe(Recipe):
    least: Annotated[int, Flag("--least-count", "N", "a new option", int)] = 1


READING = {
    "separator": "\t",
    "decimal": ",",
    "encoding": "cp1251",
    "header": False,
    "skip_lines": 0,
    "sheet": "-1",
    "missing": ("-", "n a"),
    "keep_case": True,
    "skip_damaged": True,
    "keep_footer": True,
    "plain": True,
    "renames": {"a": "b c"},
}
MODEL = {
    "kinds": {"a=b": "text"},
    "priors": {"<=5": 0.25, "no": 0.75},
    "smoothing": 1e-9,
    "zeros_missing": ("a", "-b"),
    "wild_missing": ("a",),
    "as_is": ("c", "d"),
    "positive": "no",
    "top": 500,
    "tuned": True,
    "best_columns": True,
    "weights": "w",
    "groups": "g",
    "word_pairs": True,
    "word_presence": True,
    "least_word_count": 2,
    "ignore_common_words": True,
    "ignored_words": ("free", "free entry"),
    "steps": (Where("-a < 1"), Derive("b", "a + 1"), Where("b")),
}


# Each excludes the others.
RULES = [
    {"threshold": 0.3},
    {"miss_costs": 10, "false_alarm_costs": 0.5},
    {"mistake_costs": {("-1", "b c"): 0, ("a", "-1"): 2.5}},
]
EXAMPLES = [
    ReadOptions(**READING),
    *(Recipe("y", **MODEL, **rule) for rule in RULES),
    LongerRecipe("y", **MODEL, least=3),
]


@pytest.mark.parametrize("kind", [ReadOptions, LongerRecipe])
def test_the_examples_set_every_option(kind):
    used = {name for each in EXAMPLES if issubclass(kind, type(each)) for name in changed(each)}
    assert used == {field.name for field in fields(kind)}


@pytest.mark.parametrize("options", EXAMPLES)
def test_every_option_survives_json_and_the_command_line(options):
    kind, parser = type(options), ArgumentParser()
    assert validated(kind, json.loads(json.dumps(asdict(options)))) == options
    for _, flag in flags_of(kind):
        add_flag(parser, flag)
    assert kind(**given(kind, parser.parse_args(list(flags(options))))) == options


def test_defaults_go_unsaid():
    assert [*flags(ReadOptions()), *flags(Recipe("y"))] == ["--target", "y"]


def test_of_two_switches_the_later_wins_but_a_value_is_never_dropped(cli, write):
    path = write("1,2\n3,4\n1,4\n3,2\n")
    assert cli("inspect", path, "--no-header", "--header", "--json").data["has_header"]
    assert not cli("inspect", path, "--header", "--no-header", "--json").data["has_header"]
    both = ("--prior", "2=0.5", "--prior", "4=0.5", "--equal-priors")
    assert "contradict" in cli("evaluate", path, "--target", "Column 2", *both).err
