import numpy as np
import pandas as pd
import pytest
from scipy.stats import binomtest

import nbcore
from nbcore import KFold, Recipe, SeparateTest
from nbcore.model.costs import Stakes
from nbcore.model.rule import Rule
from nbgui.report import appendix, save
from nbgui.report.page import report_page
from nbgui.session.brief import SECTIONS, Brief
from tests.nbgui.report.support import TARGET, Page
from tests.support import AWKWARD, sample

ALL, FIRST = Brief(sections=tuple(SECTIONS)), Brief(sections=("summary",))


def offers():
    """Of 40 on each plan, 30 leave the monthly one, 10 the yearly and none the fixed."""
    left = np.concatenate([np.arange(40) < count for count in (30, 10, 0)])
    plans = np.repeat(["monthly", "yearly", "fixed"], 40)
    return pd.DataFrame({"plan": plans, "left": np.where(left, "yes", "no")})


def test_the_report_is_whole_and_self_contained():
    result = nbcore.evaluate(sample("penguins"), "species", KFold(5))
    page = Page(report_page(result))
    assert f"Right on {result.matrix.right} of 344" in page.text
    for words in ("344 rows", "5 folds", "11 in “sex”", "nbgui evaluate penguins.csv --target"):
        assert words in page.text
    assert "mean μ" not in page.text
    assert all(link.startswith("data:image/png") for link in page.links)


def test_the_first_page_has_the_gain_and_the_rates(no_plots, write):
    path = write(offers().to_csv(index=False))
    result = nbcore.evaluate(offers(), Recipe("left", top=40), SeparateTest(path))
    priced = Rule("top", "yes", top=40, stakes=Stakes(miss=10))
    text = Page(report_page(result, brief=FIRST, rule=priced)).text
    for words in (
        "whether “left” is “yes” or “no”",
        "Act on the top 40 rows, and you reach 30 of the 40 “yes” rows.",
        "2.2 times",
        "Total cost\n110",
        "“monthly”: \n75%\n“fixed”: \n0%",
        "Over all rows, it is 33%",
        "were not run",
    ):
        assert words in text
    assert "The verdict\nThe list is clearly better than picking at random.\n" in text
    low, high = binomtest(30, 40).proportion_ci(method="wilson")
    assert f"75.0% are “yes” (95% interval: {low:.1%} to {high:.1%}), against 33.3%" in text
    assert "nbgui evaluate" not in text
    whole = Page(report_page(result, rule=priced)).text
    assert "leaves out your costs, a miss at 10 and a false alarm at 1" in whole
    everyone = Page(report_page(result, brief=FIRST, rule=Rule("top", "yes", top=120))).text
    assert "The list is not clearly better" in everyone
    assert "Confusion" not in text
    plain = nbcore.evaluate(offers(), "left", SeparateTest(path))
    text = Page(report_page(plain, brief=FIRST)).text
    assert "Confusion matrix" in text and "\n10\n25% missed\n30\n75% found" in text
    assert "Act on" not in text


def test_what_was_left_out_is_told_in_words(no_plots):
    asked = "Which of these plans did you have when we last wrote to you (tick one)?"
    frame = offers().assign(age=np.arange(120) % 60).set_axis([asked, "Left?", "age"], axis=1)
    recipe = Recipe("Left?", kinds={"age": "ignore"}, steps=[nbcore.Where("age >= 5")])
    page = Page(report_page(nbcore.evaluate(frame, recipe), brief=FIRST))
    assert {"Predicting “Left?”", asked} <= set(page.texts)
    assert "Left out by choice: “age”. After keeping" in page.text
    assert "those where age >= 5, 110 of 120 rows remain." in page.text


def test_one_prediction_is_explained(no_plots):
    result = nbcore.evaluate(offers(), Recipe("left", smoothing=0), KFold(4))
    brief = Brief(sections=("example",))
    text = Page(report_page(result, brief=brief, case={"plan": "monthly"})).text
    assert "A new case is predicted “yes” at 75.0%." in text
    assert "33.3% plan monthly × 6 75.0%" in " ".join(text.split())
    assert "Row 1 is predicted “yes”" in Page(report_page(result, brief=brief)).text


def test_a_warning_comes_before_any_other_doubt(no_plots):
    frame = offers().assign(answer=lambda rows: rows["left"] + "!", n=np.arange(120) % 7)
    result = nbcore.evaluate(frame, Recipe("left", kinds={"answer": "bernoulli"}))
    warning = next(each.message for each in result.notices if each.is_warning)
    assert f"Doubts\n{warning}" in Page(report_page(result, brief=FIRST)).text


def test_users_text_stays_text(awkward_file, no_plots):
    words = '<i>x</i> & <section class="sheet">'
    brief = Brief(words, f"{words} a", f"{words} c\x00", tuple(SECTIONS))
    html = report_page(nbcore.evaluate(awkward_file, TARGET), brief=brief)
    page = Page(html)
    assert "<i>" not in html
    assert "<b>x</b>" not in html
    assert {*AWKWARD, TARGET, words, f"{words} c�"} <= set(page.texts)


def test_many_classes_and_columns_make_no_long_report(no_plots, monkeypatch, write):
    random, truth = np.random.default_rng(0), np.arange(300) % 60
    frame = pd.DataFrame(random.normal(truth[:, None], 9, (300, 40))).add_prefix("x")
    frame["y"] = [f"c{each}" for each in truth]
    # The rarest class has no test row, so another is followed.
    test = SeparateTest(write(frame[truth > 0].assign(x0=0).to_csv(index=False)))
    result = nbcore.evaluate(frame[1:], "y", test)
    html = report_page(result)
    assert html.count("<td") < 1000
    assert "The commonest mistakes" in html
    assert "Finding the class “c1”" in html
    monkeypatch.setattr(appendix, "_MOST_FIGURES", 60 * 4 * 3)
    text = Page(report_page(result, brief=Brief(sections=("parameters",)))).text
    assert "These are the 3 columns that matter most, of 40" in text
    assert text.count("mean μ") == 3 * 8


def test_the_appendix_has_each_parameter(no_plots):
    text = Page(report_page(nbcore.evaluate(sample("penguins"), "species"), brief=ALL)).text
    means = pd.read_csv(sample("penguins")).groupby("species")["bill_length_mm"].mean()
    assert all(f"\n{mean:.4g}\n" in text for mean in means)


@pytest.mark.parametrize("is_quick", [True, False])
def test_saving_tests_the_rivals_only_if_that_is_quick(tmp_path, no_plots, monkeypatch, is_quick):
    monkeypatch.setattr(save, "is_quick", lambda _: is_quick)
    save.save_report(nbcore.evaluate(offers(), "left"), tmp_path / "r.html", brief=FIRST)
    text = Page((tmp_path / "r.html").read_text("utf-8")).text
    assert ("Random forest" in text, "were not run" in text) == (is_quick, not is_quick)
