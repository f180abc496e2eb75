from dataclasses import replace

import pytest

import nbcore
from nbcore import FoldsFrom, Holdout, KFold, LeaveOneOut, ReadOptions, Recipe, SeparateTest
from nbgui.report import repeat
from tests.nbgui.report.shells import arguments_in
from tests.nbgui.report.support import TARGET
from tests.support import AWKWARD, sample


@pytest.mark.parametrize(
    "testing",
    [
        Holdout(0.35, seed=4, stratified=False, repeats=2),
        KFold(3, seed=9),
        LeaveOneOut(),
        FoldsFrom("R&D"),
        None,
    ],
    ids=repr,
)
def test_the_command_and_the_code_give_the_same_numbers(cli, awkward_file, testing):
    options = ReadOptions(
        separator="\t", missing=("-", "?"), keep_case=True, renames={"_x": "-x y"}
    )
    recipe = Recipe(
        TARGET,
        kinds={"=1+1": "ignore", "-x y": "text"},
        priors=dict(zip(AWKWARD, [0.4, *[0.1] * 6], strict=True)),
        smoothing=0.3,
        zeros_missing=["$a$"],
        steps=[
            nbcore.Correct("=1+1", "-2.5", "row() = 3"),
            nbcore.Derive("-a=b", "-[$a$] * if(contains([it's], \"'\"), 1, 2)"),
            nbcore.Where("-[-a=b] < 13 or missing([-a=b])"),
            nbcore.DropCopies(ignoring=["<b>x</b>", "日本語"]),
            nbcore.Derive("off", "1", is_on=False),
            nbcore.DropCopies(),
        ],
    )
    table = nbcore.read_table(awkward_file, options)
    result = nbcore.evaluate(
        table, recipe, testing or SeparateTest(awkward_file, match_labels=True)
    )
    scope = {}
    exec(repeat.python(result).replace("print(", "("), scope)
    assert scope["result"].log_loss == result.log_loss
    again = cli(*arguments_in(repeat.command(result)), "--json")
    assert again.data["log_loss"] == result.log_loss


def test_the_command_keeps_the_threshold(cli):
    recipe = Recipe("picnic", priors="equal", positive="yes", threshold=0.9)
    result = nbcore.evaluate(sample("picnics"), recipe, KFold())
    plain = nbcore.evaluate(sample("picnics"), replace(recipe, threshold=0.5), KFold())
    confusion = cli(*arguments_in(repeat.command(result)), "--json").data["confusion"]
    assert confusion == result.confusion.tolist() != plain.confusion.tolist()
