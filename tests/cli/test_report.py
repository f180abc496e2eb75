"""The report, and the command and code that repeat a result."""

import os
import re
import shlex
from dataclasses import replace
from functools import partial
from html.parser import HTMLParser
from xml.etree import ElementTree

import matplotlib
import pytest

import nbcore
from nbcore import FoldsFrom, Holdout, KFold, LeaveOneOut, ReadOptions, Recipe, SeparateTest
from nbcore.insight import columns
from nbcore.insight.explanation import explain_tested
from nbcore.insight.regions import regions
from nbgui.plots import canvas
from nbgui.plots.columns import draw_profile
from nbgui.plots.regions import draw_regions
from nbgui.plots.waterfall import draw_waterfall
from nbgui.report import repeat
from nbgui.report.page import report_page
from tests.support import AWKWARD, awkward_frame, sample

TARGET = awkward_frame().columns[-1]


@pytest.fixture
def awkward_file(write):
    return write(awkward_frame().to_csv(index=False, sep="\t"), "it's $HOME & more.tsv")


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.texts, self.links = set(), [], []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.links += [value for name, value in attrs if name in ("src", "href")]

    def handle_data(self, data):
        self.texts.append(data)


def test_the_report_is_whole_and_self_contained():
    result = nbcore.evaluate(sample("penguins"), "species", KFold(5))
    page = Page(report_page(result))
    text = "\n".join(page.texts)
    assert f"Right on {result.matrix.right} of 344" in text
    for words in ("344 rows", "5 folds", "11 in “sex”", "mean μ", "38.79", repeat.command(result)):
        assert words in text
    assert len(page.links) == 2 + 7
    assert all(link.startswith("data:image/png") for link in page.links)


def test_names_stay_text_in_the_report(awkward_file):
    page = Page(report_page(nbcore.evaluate(awkward_file, TARGET)))
    assert not page.tags & {"b", "i"}
    assert {*AWKWARD, TARGET} <= set(page.texts)


def test_names_stay_text_in_plots(awkward_file):
    result = nbcore.evaluate(awkward_file, TARGET)
    drawings = [
        (partial(draw_profile, name, columns.column_profile(result, name), result.classes), name)
        for name in ("$a$", "_x")
    ]
    drawings.append((partial(draw_regions, regions(result, "$a$", "=1+1"), result.classes), "$a$"))
    with matplotlib.rc_context({"svg.fonttype": "none"}):
        for draw, name in drawings:
            texts = set(ElementTree.fromstring(canvas.encoded(draw, (900, 500), "svg")).itertext())
            assert {*AWKWARD, name} <= texts
        svg = canvas.encoded(
            partial(draw_waterfall, explain_tested(result, 0)[1]), (900, 500), "svg"
        )
    labels = {text.partition(" = ")[0] for text in ElementTree.fromstring(svg).itertext()}
    assert set(AWKWARD) <= labels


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
    )
    table = nbcore.read_table(awkward_file, options)
    result = nbcore.evaluate(
        table, recipe, testing or SeparateTest(awkward_file, match_labels=True)
    )
    scope = {}
    exec(repeat.python(result).replace("print(", "("), scope)
    assert scope["result"].log_loss == result.log_loss
    if os.name == "posix":
        assert (
            cli(*shlex.split(repeat.command(result))[1:], "--json").data["log_loss"]
            == result.log_loss
        )


def test_the_command_keeps_the_threshold(cli):
    recipe = Recipe("picnic", priors="equal", positive="yes", threshold=0.9)
    result = nbcore.evaluate(sample("picnics"), recipe, KFold())
    plain = nbcore.evaluate(sample("picnics"), replace(recipe, threshold=0.5), KFold())
    flags = repeat.command(result).partition(".csv")[2].lstrip("'").split()
    confusion = cli("evaluate", sample("picnics"), *flags, "--json").data["confusion"]
    assert confusion == result.confusion.tolist() != plain.confusion.tolist()


def test_a_pdf(cli, request, tmp_path):
    pytest.importorskip("PySide6.QtWidgets", exc_type=ImportError)
    request.getfixturevalue("qapp")
    path = tmp_path / "report.pdf"
    assert cli("evaluate", sample("picnics"), "--target", "picnic", "--report", path).status == 0
    assert path.read_bytes().startswith(b"%PDF")
    assert len(re.findall(rb"/Type /Page\b", path.read_bytes())) >= 2
