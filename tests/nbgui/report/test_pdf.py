import os
import random
import re
import shutil
import subprocess

import numpy as np
import pandas as pd
import pytest

import nbcore
from nbcore import Derive, Recipe, SeparateTest
from nbgui.report import copyable, save
from nbgui.report.markup import document, tag
from nbgui.report.pdf import as_pdf
from nbgui.session.brief import Brief
from tests.nbgui.report.support import needs_poppler, pages_of

pytest.importorskip("PySide6.QtGui", exc_type=ImportError)
pytestmark = needs_poppler
needs_bash = pytest.mark.skipif(os.name != "posix" or not shutil.which("bash"), reason="needs bash")


@pytest.fixture(autouse=True)
def no_rivals(monkeypatch, no_plots):
    monkeypatch.setattr(save, "has_time_for_rivals", lambda _: False)


def words_run_by(command):
    """What the shell hands to nbgui."""
    script = f"nbgui() {{ printf '%s\\0' \"$@\"; }}\n{command}"
    done = subprocess.run(["bash"], input=script.encode(), capture_output=True, check=True)
    return done.stdout.decode().split("\0")[:-1]


def command_in(page):
    return re.search(r"(?m)^nbgui (.*\\\n)*.*", page)[0]


def test_the_first_page_is_one_page_however_long_the_words(tmp_path):
    truth = np.arange(240) % 30
    names = [f"{'Wide ' * 40}{at}" for at in range(30)]
    frame = pd.DataFrame(
        {name: np.array(names)[(truth + at) % 30] for at, name in enumerate(names[:7])}
    )
    result = nbcore.evaluate(frame, Recipe(names[0], positive=names[1], miss_costs=9))
    brief = Brief("W" * 120, "W" * 80, "Wide words\n" * 90 + "The end.", ("summary",))
    save.save_report(result, tmp_path / "r.pdf", brief=brief)
    (page,) = pages_of((tmp_path / "r.pdf").read_bytes())
    assert "The end." in page.replace("\n", " ")
    assert "Doubts" in page
    assert "Naive Bayes by nbgui" in page
    assert save.is_report(tmp_path / "r.pdf")


@needs_bash
def test_what_is_copied_gives_the_same_result_and_names_no_folder(cli, tmp_path, monkeypatch):
    home, other = tmp_path / "private-home", tmp_path / "private-other"
    generator, target = np.random.default_rng(0), "it's  the office's 日本語 – “fit”"
    for folder in (home, other):
        truth = generator.integers(2, size=60)
        columns = {name: generator.normal(truth).round(2) for name in ("Größe", "a--b-", "ﬁle")}
        folder.mkdir()
        pd.DataFrame(columns | {target: truth}).to_csv(folder / "-affix é.csv", index=False)
    steps = [Derive(f"staff-{at}-", " - ".join(["[Größe]", "[a--b-]"] * 6)) for at in range(2)]
    recipe = Recipe(target, kinds={"ﬁle": "ignore"}, steps=steps, miss_costs=3)
    result = nbcore.evaluate(home / "-affix é.csv", recipe, SeparateTest(other / "-affix é.csv"))
    for ending in ("html", "pdf"):
        save.save_report(result, tmp_path / f"r.{ending}")
    pdf = (tmp_path / "r.pdf").read_bytes()
    text = "\n".join(pages_of(pdf))
    assert "private-" not in text + (tmp_path / "r.html").read_text("utf-8")
    assert all("private-".encode(each) not in pdf for each in ("ascii", "utf-16-be"))

    assert "“test--affix é.csv”" in text.replace("\n", " ")
    shutil.copy(other / "-affix é.csv", home / "test--affix é.csv")
    monkeypatch.chdir(home)
    assert cli(*words_run_by(command_in(text)), "--json").data["log_loss"] == result.log_loss
    scope = {}
    exec(re.search(r"(?s)import nbcore.*?(?=print)", text)[0], scope)
    assert scope["result"].log_loss == result.log_loss


@needs_bash
@pytest.mark.parametrize("seed", [0])
def test_any_words_can_be_copied_even_if_they_outgrow_a_page(seed):
    pick = random.Random(seed)
    bits = [
        *" '\"\\-$`!%*#~;\t\nxé日–\xadאΩµ😀\u0301\xa0",
        "  ",
        "ffi",
        "--",
        "word " * 9,
        "'" * 30,
    ]
    words = ["".join(pick.choices(bits, k=pick.choice([0, 1, 3, 25]))) for _ in range(90)]
    command, code = copyable.for_posix(["nbgui", *words]), copyable.for_python(f"x = {words!r}\n")
    assert max(map(len, f"{command}\n{code}".splitlines())) <= copyable.LINE
    blocks = [tag("section", tag("pre", each), "whole") for each in (command, code)]
    _, first, second = pages_of(as_pdf(document("", [tag("h1", "x"), *blocks], True)))
    assert words_run_by(command_in(first)) == words
    scope = {}
    exec(second.rpartition("]")[0] + "]", scope)
    assert scope["x"] == words
