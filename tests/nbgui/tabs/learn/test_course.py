"""The way through the course, a term's card, the teacher's lessons and the learner's results."""

import json
import re

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextDocumentFragment
from PySide6.QtWidgets import QApplication, QScrollArea
from sklearn.naive_bayes import GaussianNB

from nbgui.report import pdf
from nbgui.tabs.learn.course import bundled_outlines, glossary
from nbgui.tabs.learn.term_card import TermCard
from nblearn.panel import RowsToSend
from nbresources.lessons import SHORT_PATH, UNITS
from tests.nbgui.blemishes import blemishes
from tests.support import FORMATS, sample

LEFT, Key = Qt.MouseButton.LeftButton, Qt.Key
COOKIES = (FORMATS / "lesson-v1.toml").read_text("utf-8")
QUIZ = """
format = "nbgui lesson"
version = 2
title = "Quiz"
[[step]]
title = "Dice"
text = "Think of a [[prior]]."
[step.question]
ask = "What is the chance of two sixes?"
answer = "1/36"
hint = "It is a [[joint]]."
solution = "Use [[bayes-rule]]."
[[step]]
title = "Coins"
text = "Two coins."
question = {ask = "Two heads?", answer = "1/4", hint = "Halve twice.", solution = "A quarter."}
"""


@pytest.fixture
def learn(app):
    app.tab("Learn")
    return app.window.tabs.learn


@pytest.fixture
def printed(monkeypatch):
    """The words of each page that is saved."""
    pages = []

    def keep(page, progress):
        pages.append(" ".join(QTextDocumentFragment.fromHtml(page).toPlainText().split()))
        return b"%PDF"

    monkeypatch.setattr(pdf, "as_pdf", keep)
    return pages


def with_progress(launch, tmp_path, learn):
    stored = json.loads((FORMATS / "settings-v1.json").read_text("utf-8")) | {"learn": learn}
    (tmp_path / "old").mkdir()
    (tmp_path / "old" / "settings.json").write_text(json.dumps(stored))
    app = launch("old")
    app.tab("Learn")
    return app, app.window.tabs.learn


def answer(app, text):
    app.type(app.window.tabs.learn.lesson.view.question.field, text)
    app.click("Check")


def test_start_and_each_lessons_end_follow_the_short_path(app, learn):
    marked = {key: x.mark.text() for key, x in learn.contents.tiles.items() if x.mark.isVisible()}
    assert marked == {key: f"Short path {at}" for at, key in enumerate(SHORT_PATH, 1)}
    assert all(f"Unit {at} · {unit.title}" in app.text() for at, unit in enumerate(UNITS, 1))
    app.click("Start")
    for at, key in enumerate(SHORT_PATH):
        assert learn.lesson.key == key and f"Short path {at + 1} of" in learn.title.text()
        dots = learn.lesson.dots
        app.qtbot.mouseClick(dots, LEFT, pos=dots.dot(len(dots.done) - 1).center().toPoint())
        following = [bundled_outlines()[each].title for each in SHORT_PATH[at + 1 :]]
        app.click(f"Next lesson: {following[0]}" if following else "Finish")
    assert learn.contents.isVisible()


def test_a_lesson_is_done_without_its_optional_steps(app, learn, write):
    app.drop(write(QUIZ.replace('title = "Coins"', 'title = "Coins"\noptional = true'), "q.toml"))
    app.click("Solution")
    assert "gets its tick once" in app.text()
    answer(app, "1/36")
    assert "gets its tick once" not in app.text()
    app.click("Finish")
    app.click("Quiz, Done")
    assert "Coins (optional)" in app.text()
    app.click("Back")
    app.click("1 optional step")
    assert learn.lesson.at == 1
    app.drop(write(QUIZ.replace('title = "Dice"', 'title = "Dice"\noptional = true'), "r.toml"))
    app.expect("Move it to the end")


def test_no_terms_card_needs_scrolling(app, learn):
    app.click("Start")
    for key in (key for key, term in glossary().items() if term.lesson in SHORT_PATH):
        learn.lesson.view.text.linkActivated.emit(key)
        for _ in range(5):
            QApplication.processEvents()
        (card,) = app.visible(TermCard)
        assert not card.findChild(QScrollArea).verticalScrollBar().maximum(), key
        card.hide()


def test_typing_after_a_near_miss_of_the_first_cell_loses_no_key(app, learn):
    learn.show_lesson("09-training", "Change the flowers")
    app.settle()
    app.click_heading(learn.lesson.view.parts.views[3].table, 0)
    for key in ("1", "5", "Return"):
        app.keys(key)
    app.settle()
    assert learn.lesson.view.panel.inputs["rows"][0][0] == "15"


def test_progress_from_the_release_counts_for_the_steps_that_remain(launch, tmp_path, printed):
    released = json.loads((FORMATS / "settings-v1-progress.json").read_text("utf-8"))["learn"]
    app, learn = with_progress(launch, tmp_path, released)
    for key, titles in released["done"].items():
        outline = bundled_outlines()[key]
        steps = [each for each in outline.steps if each not in outline.optional]
        kept = len(set(steps) & set(titles))
        said = "Done" if kept == len(steps) else f"{kept} of {len(steps)} done"
        assert kept and learn.contents.tiles[key].accessibleName().endswith(f", {said}")
    app.click("Save my results…")
    app.answer_file_dialog(tmp_path / "results.pdf")
    assert "Solved 0 of" in printed[0] and "Done, with no record of how" in printed[0]


def test_continue_skips_to_the_next_lesson_of_the_short_path(launch, tmp_path):
    first, second = SHORT_PATH[:2]
    done = {first: bundled_outlines()[first].steps}
    odd = {"own": {"a": 1, "b": {"title": "x"}}, "shown": [1], "practice": {"x": ["1"]}}
    app, learn = with_progress(launch, tmp_path, {"lesson": first, "done": done, **odd})
    app.click(f"Continue: {bundled_outlines()[second].title}")
    assert learn.lesson.key == second


def test_arithmetic_is_worked_out_and_results_tell_solved_from_shown(app, learn, write, printed):
    app.drop(path := write(QUIZ, "quiz.toml"))
    assert "arithmetic" in learn.lesson.view.question.field.placeholderText()
    answer(app, "(1/6)^2")
    assert "≈ 0.0278" in app.text() and "Right." in app.text()
    app.click("Next")
    app.click("Solution")
    answer(app, "1/4")
    app.tab("Practice")
    app.click("Solution")
    app.tab("Contents")
    app.click("Save my results…")
    app.answer_file_dialog(path.with_name("results.pdf"))
    assert path.with_name("results.pdf").read_bytes() == b"%PDF"
    assert "1. Dice Solved 2. Coins Solution shown" in printed[0]
    assert "Quiz 2 1 1 0" in printed[0] and "One test 0 1" in printed[0]


def test_a_terms_meaning_pops_up_by_mouse_and_keyboard(app, learn, write):
    app.drop(write(QUIZ, "quiz.toml"))
    view = learn.lesson.view
    app.click("Hint")
    app.qtbot.mouseClick(
        view.question.hint, LEFT, pos=view.question.hint.place_of("joint").center()
    )
    (card,) = app.visible(TermCard)
    assert card.name.text() == glossary()["joint"].name and card.formula.isVisible()
    assert learn.lesson.isVisible() and not card.geometry().intersects(card.anchor_box())
    app.keys("Esc")
    assert not app.visible(TermCard)
    app.click("Solution")
    view.question.hint_button.setFocus()
    for keys in ("Tab", "Return"):
        app.keys(keys)
    (card,) = app.visible(TermCard)
    assert card.key == "bayes-rule" and QApplication.focusWidget() is card.glossary_button
    app.keys("Space")
    assert learn.glossary.isVisible() and learn.glossary.key == "bayes-rule"


def test_a_teachers_lesson_stays_through_a_restart_a_fault_and_a_move(app, launch, write):
    app.drop(path := write(QUIZ, "quiz.toml"))
    answer(app, "1/36")
    again = launch()
    again.tab("Learn")
    learn = again.window.tabs.learn
    assert "Your own lessons" in again.text() and not blemishes(learn)
    path.write_text("title =")
    again.click("Quiz, 1 of 2 done")
    assert "not valid TOML" in again.text() and "progress in it is kept" in again.text()
    path.unlink()
    again.click("Continue: Quiz")
    again.expect("no such file")
    again.click("Find it…")
    again.answer_file_dialog(moved := write(QUIZ, "moved.toml"))
    assert learn.lesson.dots.done == [True, False] and not learn.error.isVisible()
    again.drop(moved.rename(path))
    again.tab("Contents")
    assert len(again.buttons("Quiz, 1 of 2 done")) == 1
    again.click("Remove from Contents")
    assert "Your own lessons" not in again.text() and path.exists()
    again.drop(path)
    assert learn.lesson.dots.done == [True, False]


def test_a_version_1_lesson_opens_and_its_broken_link_is_reported(app, learn, write):
    app.drop(write(COOKIES.replace("[[prior|first belief]]", "[[Prior]]"), "old.toml"))
    assert learn.lesson.isVisible() and "“[[Prior]]” links to no glossary term" in app.text()


def test_a_worksheet_is_made_from_contents_with_no_seed_in_sight(app, learn, tmp_path, printed):
    app.click("Make a worksheet…")
    form = learn.worksheet_form
    app.pick(form.topic, "A small network")
    app.click("Add the answer key, on its own pages")
    app.click("Save as PDF…")
    app.answer_file_dialog(tmp_path / "sheet.pdf")
    assert "10. A small network" in printed[0] and not re.search("seed|key", printed[0])
    assert form.seed.value() != learn.practice.seed.value()


def test_the_rows_just_worked_open_in_classify_and_undo_goes_back(app, learn, write):
    lesson = """
        format = "nbgui lesson"
        version = 2
        title = "Eggs"
        [example.eggs]
        panel = "classifier"
        target = "bird"
        columns = [["grams", "gaussian", "60"]]
        rows = [[50, "hen"], [54, "hen"], [61, "hen"], [66, "duck"], [70, "duck"], [77, "duck"]]
        [[step]]
        title = "Rows"
        text = "Weigh them."
        example = "eggs"
        show = ["rows"]
    """
    app.train(sample("penguins"))
    before = app.analysis
    app.drop(write(lesson, "eggs.toml"))
    app.click_cell(learn.lesson.view.parts.views[0].table, 2, 1)
    app.click("Open in Classify")
    assert "Undo twice to bring back “penguins.csv”" in app.status
    assert app.bench.pages.columns.training.isVisible() and app.analysis.result is None
    grams, birds = np.array([[50, 54, 61, 66, 70, 77]]).T, ["hen"] * 2 + ["duck"] * 4
    peer = GaussianNB(var_smoothing=0).fit(grams, birds)
    model = app.analysis.model
    means, variances = model.columns["grams"].likelihood.spreads()
    assert model.classes == ("duck", "hen") and model.priors == pytest.approx(peer.class_prior_)
    assert means == pytest.approx(peer.theta_[:, 0]) and variances == pytest.approx(peer.var_[:, 0])
    app.tab("Predict")
    app.expect(f"“duck” at {peer.predict_proba([[60]])[0, 0]:.1%}")
    for _ in range(2):
        app.keys("Ctrl+Z")
    assert app.analysis.result is before.result


def test_a_samples_columns_open_in_classify_with_their_kinds_and_smoothing(app, learn):
    kinds = {"island": "categorical", "year": "poisson"}
    learn.rows_sent.emit(RowsToSend("penguins.csv", (), (), "species", kinds, 0.5))
    app.settle()
    recipe, table = app.analysis.model.recipe, app.analysis.table
    assert (len(table), list(table.names)) == (344, ["island", "year", "species"])
    assert recipe.smoothing == 0.5 and app.analysis.form.kind("year") == "poisson"
