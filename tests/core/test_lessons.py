import re
from fractions import Fraction as F
from pathlib import Path
from random import Random

import pandas as pd
import pytest
from sklearn.naive_bayes import GaussianNB

import nbcore
from nbcore.bayes.formula import as_text
from nbcore.bayes.table import BayesTable
from nbcore.lessons.answers import Mark, check_number
from nbcore.lessons.glossary import read_glossary
from nbcore.lessons.loader import load_lesson, read_lesson
from nbcore.lessons.markup import as_formula, as_html, term_keys
from nbcore.lessons.panels import PANELS
from nbcore.lessons.panels.bayes import posterior
from nbcore.lessons.parts import Entry, Grid
from nbcore.lessons.values import Values, amount, count, probability
from nbcore.messages import Refusal
from nbresources import SAMPLES
from nbresources.lessons import glossary_paths, lesson_paths

ROOT = Path(__file__).parents[2]
FROZEN = ROOT / "tests" / "formats" / "lesson-v1.toml"
PATHS = {sample.file_name: sample.path for sample in SAMPLES}
TERMS = read_glossary(glossary_paths())
TWELFTH = probability(F(1, 12))


def load(path):
    return load_lesson(path, PATHS, TERMS)


def test_a_slider_stands_at_the_number_that_was_read():
    panel = PANELS["smoothing"]({"alpha": "1,000"}, {})
    (entry,) = panel.parts("alpha")
    assert (panel.say("alpha").replace(",", ""), entry.stops[entry.stop]) == ("1000", "5")


@pytest.mark.parametrize("path", lesson_paths(), ids=lambda path: path.stem)
def test_whatever_is_typed_gives_a_panel_or_a_refusal(path):
    lesson, random, worked = load(path), Random(0), 0
    texts = ["0", "1", "2", "0.5", "", "x", "-1", "1e-300", "1e300", "999999", "1/0", "100%"]
    for step in lesson.steps:
        example = lesson.example_of(step)
        panel = example.panel(example.inputs, PATHS)
        parts = [part for row in panel.rows_of_parts(step.show) for part in row]
        cells = [c for part in parts if isinstance(part, Grid) for row in part.rows for c in row]
        places = [
            each.place
            for each in (*cells, *(p for p in parts if isinstance(p, Entry)))
            if each.place
        ]
        for _ in range(12 if places else 0):
            try:
                panel = example.panel(
                    panel.changed({random.choice(places): random.choice(texts)}), PATHS
                )
            except Refusal as refusal:
                assert refusal.message.endswith(".")
        worked += len(panel.rows_of_parts(step.show))
    assert worked


def test_each_term_leads_to_a_step_and_links_to_terms():
    lessons = {path.stem: read_lesson(path) for path in lesson_paths()}
    for term in TERMS.values():
        assert term.step in ("", *(step.title for step in lessons[term.lesson].steps))
        assert set(term_keys(term.meaning)) <= set(TERMS)


def test_the_frozen_lesson_and_the_manuals_example_open(write):
    assert [step.title for step in load(FROZEN).steps] == ["One <i>cookie</i>", "No panel"]
    example = re.search("```toml\n(.*?)```", (ROOT / "docs/lessons.md").read_text("utf-8"), re.S)[1]
    assert load(write(example.replace("\n", "\r\n"), "a.toml", "utf-8-sig")).title == "Two bowls"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("version = 1", "version = 2", "later version"),
        ("version = 1", "", "gives no version"),
        ('"nbgui lesson"', '"other"', "not an nbgui lesson"),
        ("summary =", "summary", "not valid TOML.*line 5"),
        ("summary =", "sumary =", "Did you mean “summary”"),
        ('"evidence"', '"os.system"', "example “bowls”: There is no panel"),
        ('"3/4"', '"7"', "example “bowls”: The likelihood of “vanilla”"),
        ('"3/4"', '"1e-9999"', "too many decimals"),
        ('["vanilla"]', '"vanilla"', "“seen” needs a list"),
        ('["1/2", "1/2"]]', '["1/2"]]', "Row 2 of “likelihoods” has 1 item"),
        ("{prior.1:%}", "{prior.9}", "step 1, “text”: There is no value “prior.9”"),
        ("{prior.1:%}", "{x.__class__()}", "does not name a value"),
        ("[[prior|", "[[prio|", "no glossary term “prio”"),
        ('"table",', '"tabel",', "step 1, “show”.*Did you mean “table”"),
        ('answer = "a half"', 'answer = "half"', "step 2, question.*not a choice"),
        ('hint = "Think of a cake."', "", "step 2, question: “hint” is missing"),
        ("needs no example.", "{prior.1}", "needs an example"),
        ("No panel", "One <i>cookie</i>", "title of step 2"),
        ('["vanilla"]', "[" * 5000 + "]" * 5000, "nested too deeply"),
        ("summary =", "a." * 50_000 + "a =", "nested too deeply"),
        ("Which bowl", "x" * 200_000, "larger than 200,000 bytes"),
    ],
    ids=lambda text: text[:12],
)
def test_a_faulty_lesson_is_refused_with_place_and_cause(write, old, new, message):
    with pytest.raises(Refusal, match=f"^“bad.toml”.*{message}"):
        load(write(FROZEN.read_text("utf-8").replace(old, new, 1), "bad.toml"))


def test_other_files_are_refused(write, tmp_path):
    for path, message in ((write(b"a\n\xff", "b.toml"), "Line 2"), (tmp_path, "no such file")):
        with pytest.raises(Refusal, match=message):
            load(path)
    with pytest.raises(Refusal, match="cannot be the sample"):
        PANELS["classifier"]({"sample": str(PATHS["iris.csv"])}, PATHS)


def test_markup_keeps_text_as_text_and_marks_rounding():
    values = Values({"name": "<b>**x**</b>", "p": TWELFTH, "q": probability(F(1, 2))})
    assert (
        as_html("{name} <i> & **{q:%}**", values)
        == "<p>&lt;b&gt;**x**&lt;/b&gt; &lt;i&gt; &amp; <b>50%</b></p>"
    )
    assert as_text(as_formula("[1 // 12] = {p:/} = {p}", values)) == "1/12 = 1/12 ≈ 0.0833"


@pytest.mark.parametrize(
    ("truth", "mark", "texts"),
    [
        (TWELFTH, Mark.RIGHT, ["1/12", "8%", "8,3 %", ".083", "1 in 12", "9/108", "≈ 8.33e-2"]),
        (TWELFTH, Mark.CLOSE, ["0.1", "0.085"]),
        (TWELFTH, Mark.WRONG, ["0", "0.5", "7%"]),
        (TWELFTH, Mark.UNREADABLE, ["", "lots", "8.33", "1/0", "1e99999"]),
        (probability(F(13, 25)), Mark.CLOSE, ["0.5"]),
        (count(2046), Mark.RIGHT, ["2046", "2,046", "2 046"]),
        (count(2046), Mark.WRONG, ["2045", "2000"]),
        (amount(-7.3447), Mark.RIGHT, ["−7.3", "-7.345"]),
        (amount(-7.3447), Mark.SLIP, ["7.34"]),
    ],
)
def test_answers(truth, mark, texts):
    assert {text: check_number(text, truth).mark for text in texts} == dict.fromkeys(texts, mark)


@pytest.mark.parametrize(
    ("text", "words"),
    [("98%", "P(E | H)"), ("0.97", "prior was forgotten"), ("0.0078", "not normalized")],
)
def test_a_known_slip_is_named(text, words):
    table = BayesTable("cn", ["0.008", "0.992"], [("+", ["0.98", "0.03"])])
    verdict = check_number(text, posterior(table, 0))
    assert verdict.mark is Mark.SLIP and words in verdict.message


def test_the_classifier_panel_matches_scikit_learn():
    frame = pd.read_csv(PATHS["iris.csv"])
    peer = GaussianNB(var_smoothing=0).fit(frame[["petal length (cm)"]].to_numpy(), frame.species)
    table = PANELS["classifier"]({}, PATHS).table
    assert table.posteriors == pytest.approx(peer.predict_proba([[4.8]])[0])


def test_a_seed_scores_as_it_does_in_classify():
    table = nbcore.read_table(PATHS["clinic-synthetic.csv"])
    result = nbcore.evaluate(table, table.names[-1], nbcore.Holdout(seed=7))
    assert (
        PANELS["splits"]({"seed": "7"}, PATHS).values.by_name["accuracy"].number == result.accuracy
    )


def test_the_product_really_underflows_while_the_logs_still_rank():
    inputs = {"likelihoods": (("0.001",) * 3, ("0.002",) * 3), "length": "200"}
    values = PANELS["logs"](inputs, PATHS).values.by_name
    assert values["product.1"].number == values["product.2"].number == 0
    assert (values["product-winner"], values["map"]) == ("a tie", "Sara")
