"""Standard problems, each set by clicks and typing in the whole window."""

import shutil
import subprocess
from fractions import Fraction as F

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication
from scipy import stats

from nbgui.session.project.file import open_project
from tests.nbgui.driver import cells, headings
from tests.support import sample

MOST_ACTIONS = 10


class Student:
    """Counts each click, from the one on the rail. A menu's entry takes two."""

    def __init__(self, app):
        self.app, self.actions = app, 0
        self.tab("Calculator")
        self.calculator = app.window.tabs.calculator
        self.results, self.gallery = self.calculator.results, self.calculator.results.gallery

    def act(self, count, do, *arguments):
        self.actions += count
        assert self.actions <= MOST_ACTIONS
        do(*arguments)

    def tab(self, title):
        self.act(1, self.app.tab, title)

    def click(self, *texts):
        for text in texts:
            self.act(1, self.app.click, text)

    def choose(self, button, start):
        entries = (x.text().replace("&", "") for x in self.app.buttons(button)[0].menu().actions())
        self.act(2, self.app.choose, button, next(x for x in entries if x.startswith(start)))

    def fill(self, field, text):
        self.act(1, self.app.qtbot.mouseClick, field, Qt.MouseButton.LeftButton)
        self.app.type(field, text)

    def type(self, *texts, then=Qt.Key.Key_Return):
        """Wherever the keys go just now."""
        for text in texts:
            self.app.qtbot.keyClicks(QApplication.focusWidget(), text[0])
            self.app.qtbot.keyClicks(QApplication.focusWidget(), text[1:])
            self.app.qtbot.keyClick(QApplication.focusWidget(), then)
            self.app.settle()

    def paste(self, text):
        QApplication.clipboard().setText(text)
        self.act(1, self.app.keys, "Ctrl+V")

    def begin(self, form, *typed):
        self.click(form, "New")
        self.type(*typed)

    def column(self, title):
        view = self.results.stepper.view
        return [row[headings(view).index(title)] for row in cells(view)[:-1]]

    def figures(self, title):
        return pytest.approx(list(map(float, self.column(title))), rel=5e-3, abs=5e-5)

    def sums(self):
        return "\n".join(x.formulas.text() for x in self.gallery.sums.cards if x.isVisible())

    def offered(self):
        bar = self.gallery.bar
        return {bar.tabText(at) for at in range(bar.count()) if bar.isTabVisible(at)}


@pytest.fixture
def student(app):
    return Student(app)


def shares(joints):
    return [each / sum(joints) for each in joints]


def test_two_coins_by_a_formula(student):
    student.begin("Any problem", "fair", "bent", "0.9", "0.1")
    student.type("7 heads", "0.5^10", "0.7^7 * 0.3^3")
    student.choose("Decimals", "Exact fractions")
    truth = shares([F(9, 10) * F(1, 2) ** 10, F(1, 10) * F(7, 10) ** 7 * F(3, 10) ** 3])
    assert student.column("Posterior") == list(map(str, truth))


def test_gaussian_naive_bayes_by_hand(student):
    student.begin("Any problem", "fir", "oak", "0.4", "0.6")
    for typed in (("height", "6", "5.9", "5.4", "0.2", "0.3"), ("girth", "8", "11", "7", "2", "1")):
        student.choose("Add an observation", "A measurement")
        student.type(*typed)
    heights = stats.norm.pdf(6, [5.9, 5.4], [0.2, 0.3])
    joints = np.array([0.4, 0.6]) * heights * stats.norm.pdf(8, [11, 7], [2, 1])
    assert shares(joints) == student.figures("Posterior")
    chart = student.gallery.chart
    rings = [each.points[0] for each in chart.chart.series if each.kind == "rings"]
    assert chart.isVisible() and np.allclose(rings, [(6, each) for each in heights])
    student.tab("Arithmetic")
    assert "fir: (6 − 5.9) / 0.2 = 0.5" in student.sums()
    assert f"fir: 0.8825 / 0.5013 ≈ {heights[0]:.3f}" in student.sums()
    student.act(2, student.app.pick, student.gallery.observation, "girth = 8")
    assert "fir: (8 − 11) / 2 = −1.5" in student.sums()
    assert not student.offered() & {"People", "Dots", "Tree"}
    styles = student.results.stepper.toolbar.styles.actions()
    assert [each.text() for each in styles if each.isVisible()] == ["Decimals", "Percentages"]


@pytest.mark.parametrize(
    ("sort", "typed", "likelihoods", "line"),
    [
        ("A count", ("3", "2", "5"), stats.poisson.pmf(3, [2, 5]), "A: (8 × 0.1353) / 6 ≈ 0.1804"),
        (
            "Successes",
            ("2 of 5", "0.5", "10%"),
            stats.binom.pmf(2, 5, [0.5, 0.1]),
            "B: 10 × 0.00729 = 0.0729",
        ),
    ],
)
def test_a_count(student, sort, typed, likelihoods, line):
    student.begin("Any problem", "A", "B", "1/3", "2/3")
    student.choose("Add an observation", sort)
    student.type("calls", *typed)
    assert shares(likelihoods * [1, 2]) == student.figures("Posterior")
    assert student.gallery.chart.isVisible()
    student.tab("Arithmetic")
    assert line in student.sums()


def test_love_deal_and_then_life_deal(student):
    student.click("Outcomes")
    student.choose("Decimals", "Exact fractions")
    assert student.column("Posterior") == ["4/9", "5/9"]
    student.click("Clear", "life", "deal")
    assert student.column("Posterior") == ["4/7", "3/7"]
    student.tab("What next")
    assert "P(deal | E) = 4/7 × 4/5 + 3/7 × 1/5 = 19/35" in student.sums()


def test_a_pasted_table_of_dice_and_their_rolls(student):
    sides = (4, 6, 8)
    rows = [[f"d{n}", *(f"1/{n}" if face <= n else "0" for face in range(1, 9))] for n in sides]
    student.click("Outcomes")
    student.act(1, student.app.click_cell, student.calculator.outcomes_form.grid, 1, 0)
    student.paste("\r\n".join(map("\t".join, [["", *"12345678"], *rows])) + "\r\n")
    student.fill(student.calculator.outcomes_form.seen, "3 1 4")
    student.click("2")
    student.choose("Decimals", "Exact fractions")
    assert student.column("Posterior") == list(map(str, shares([F(1, n**4) for n in sides])))
    assert "Chris" not in student.app.text()


@pytest.mark.parametrize("prior", [(), ("3", "3")])
def test_a_coin_after_7_heads_in_10(student, prior):
    student.click("An unknown", "New")
    student.type("7", "10", then=Qt.Key.Key_Tab)
    if prior:
        student.tab("Beta")
        for key, text in zip("ab", prior, strict=True):
            student.fill(student.calculator.unknown_form.fields[key], text)
    truth = stats.beta(10, 6) if prior else stats.beta(8, 4)
    low, high = truth.interval(0.95)
    assert (
        f"about {round(truth.mean(), 4)}, and lies between {round(low, 4)} and {round(high, 4)}"
        in student.app.text()
    )
    assert f"The posterior is Beta{truth.args}" in student.app.text()
    labels = [each.label for each in student.gallery.chart.chart.series]
    assert {"prior", "likelihood, scaled", "posterior"} <= set(labels)


def test_an_unknown_mean(student):
    student.click("An unknown")
    student.tab("A mean")
    student.fill(student.calculator.unknown_form.fields["average"], "")
    student.type("(9 + 10 + 14 + 15) / 4", "4", "5", then=Qt.Key.Key_Tab)
    low, high = (round(each, 3) for each in stats.norm.interval(0.95, 12, 2.5))
    assert f"The mean is about 12, and lies between {low:g} and {high:g}" in student.app.text()
    assert "coin" not in student.app.text()


def test_three_tests_in_a_row_in_odds_with_ppv_and_npv(student):
    student.click("Add another test", "Add another test")
    third = student.calculator.diagnosis_form.further[1]
    student.fill(third.fields[0], "")
    student.type("80%", "95%", then=Qt.Key.Key_Tab)
    student.act(1, student.app.qtbot.keyClick, third.outcome, Qt.Key.Key_Right)
    student.choose("Decimals", "Exact fractions")
    student.tab("Odds")
    odds = F(1, 99) * 9 * 9 * F(20, 95)
    assert student.column("Posterior")[0] == str(odds / (1 + odds))
    assert (student.column("positive"), student.column("negative")) == (
        ["9/10", "1/10"],
        ["1/5", "19/20"],
    )
    for line in ("(1 : 99) × 9 = 1 : 11", "(1 : 11) × 9 = 9 : 11", "(9 : 11) × 4/19 = 36 : 209"):
        assert line in student.sums()
    assert "1/12 of positive results are right (PPV), and 891/892 of negative" in student.app.text()
    student.click("Remove test 2")
    assert student.column("Posterior")[0] == "4/213"


def test_what_prevalence_gives_a_half(student):
    student.tab("Curve")
    curve = student.gallery.chart.chart.series[0].points
    assert all(y == pytest.approx(0.9 * x / (0.9 * x + 0.1 * (1 - x))) for x, y in curve)
    solver = student.gallery.solver
    student.fill(solver.wanted, "50%")
    assert "The prevalence would have to be 10%." in student.app.text()
    student.act(2, student.app.pick, solver.sought, "sensitivity")
    assert "which no sensitivity gives" in student.app.text()
    student.act(2, student.app.pick, solver.sought, "specificity")
    student.click("Use it")
    assert student.calculator.diagnosis_form.specificity.field.text() == "109/110"
    assert student.column("Posterior") == ["0.5", "0.5"]


def write_story(student):
    story = student.calculator.story
    student.click("Write the title and the question")
    student.app.type(story.title_field, "<b>Week 3")
    student.app.qtbot.keyClick(story.title_field, Qt.Key.Key_Tab)
    student.app.type(story.question_field, "Is it R&D?")
    student.app.qtbot.keyClick(story.question_field, Qt.Key.Key_Escape)


def test_a_problem_is_saved_and_handed_out_with_its_answer_held_back(app, student, tmp_path):
    write_story(student)
    student.fill(student.calculator.diagnosis_form.condition, "flu")
    app.drop(sample("iris"))
    app.save_as(tmp_path / "mine.nbgui")
    assert open_project(tmp_path / "mine.nbgui").session.problem.posed.question == "Is it R&D?"
    student.tab("Calculator")
    student.choose("Hand out", "As a project")
    student.act(1, app.answer_file_dialog, path := tmp_path / "theirs.nbgui")
    assert open_project(path).session.analysis is None
    app.drop(path)
    assert "<b>Week 3" in app.text() and "how probable is “flu”?" in app.text()
    assert "8.33" not in app.text() and student.column("Posterior") == ["?", "?"]
    app.click("Next")
    assert not (app.buttons("Use as prior") or app.buttons("Copy working"))
    app.click("Show all")
    assert app.buttons("Copy working")
    assert "8.33%" in app.text() and "held back" not in app.text()


@pytest.mark.skipif(not shutil.which("pdftotext"), reason="pdftotext is not installed")
def test_a_problem_is_printed_with_its_key_on_another_page(app, student, tmp_path):
    write_story(student)
    student.choose("Hand out", "As a PDF with the working")
    student.act(1, app.answer_file_dialog, path := tmp_path / "sheet.pdf")
    text = subprocess.run(["pdftotext", path, "-"], capture_output=True, text=True).stdout
    problem, key, *_ = text.split("\f")
    assert "<b>Week 3" in problem and "Is it R&D?" in problem and "90%" in problem
    assert "8.33" not in problem and "0.108" not in problem
    assert "Key: <b>Week 3" in key and "8.33%" in key and "0.009 / 0.108" in key
