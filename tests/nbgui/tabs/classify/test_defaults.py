"""Each default says what it did before any training, and one click undoes it."""

import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import Qt

from nbgui.report import repeat
from tests.nbgui.driver import cells, standings

RANDOM = np.random.default_rng(0)
SIZES = RANDOM.normal(15, 4, 40).round(1)
COLOURS = pd.get_dummies(pd.Series(np.resize(["red", "blue", "green"], 40)), "hue", dtype=int)


def open_with(app, write, **columns):
    frame = pd.DataFrame(columns).assign(z=SIZES[::-1], y=np.resize([*"ab"], 40))
    app.drop(write(frame.to_csv(index=False)))
    return app.bench.panel.columns.list


@pytest.mark.parametrize(
    ("columns", "before", "words", "button", "after", "flag"),
    [
        (
            {"x": [-999, *SIZES[1:]]},
            "number, -999 is missing",
            "-999 in “x” (1 cell)",
            "Take as they are",
            "number, as it is",
            "--as-is x",
        ),
        (
            {"x": [1520, *SIZES[1:]]},
            "number",
            "“1520.0” in row 1 of “x”",
            "Leave such cells out",
            "number, no wild cells",
            "--wild-missing x",
        ),
        (
            {"zip": np.resize([10115, 39104, 60311], 40)},
            "label, codes",
            "look like codes",
            "They are amounts",
            "number",
            "--kind zip=gaussian",
        ),
        (
            {"x": np.resize(["x", "", ""], 40)},
            "yes/no, blank is no",
            "tick boxes",
            "Take as they are",
            "left out: never varies",
            "--as-is x",
        ),
        (
            {"x": np.resize(["Bus", "Bus;Bike", "Bike"], 40)},
            "yes/no, each of 2 answers",
            "several answers",
            "Take as they are",
            "label, as it is",
            "--as-is x",
        ),
        (
            COLOURS.to_dict("list"),
            "label, part of “hue”",
            "one category",
            "Take as they are",
            "yes/no, as it is",
            "--as-is hue_red",
        ),
    ],
)
def test_one_click(app, write, columns, before, words, button, after, flag):
    view = open_with(app, write, **columns)
    app.expect(words)
    assert standings(view)[0][1] == before
    app.click(button)
    assert standings(view)[0][1] == after
    app.train()
    assert words not in app.text() and flag in repeat.command(app.analysis.result)


def test_a_cure_on_the_result_says_that_it_is_done_until_it_is_undone(app, write):
    open_with(app, write, x=[1520, *SIZES[1:]])
    app.train()
    doubt = app.bench.pages.summary.doubt
    app.click("Leave such cells out")
    assert doubt.label.text().startswith("Done") and doubt.button.text() == "Train and test again"
    app.menu("Undo")
    assert doubt.button.text() == "Leave such cells out"


def test_a_measurement_as_the_target_leads_to_its_bands(app, write):
    open_with(app, write, x=SIZES)
    app.pick(app.bench.panel.target.chooser, "z")
    assert app.bench.pages.data.column == "z"
    app.train()
    assert app.buttons("Make bands…")
    app.click("Use anyway")
    assert "“z” looks like a measurement" in app.bench.pages.summary.doubt.label.text()
    app.click("Make bands…")
    app.click("Add the step")
    app.train()
    model = app.analysis.result.model
    assert (model.recipe.target, len(model.classes)) == ("z band", 4)
    assert "z" not in model.columns and "looks like a measurement" not in app.text()


def test_a_long_question_is_whole_in_the_list_of_columns(app, write):
    question = "How many hours do you sleep at night?"
    app.window.resize(1280, 720)
    view = open_with(app, write, **{question: SIZES})
    long, short = (view.model().index(at) for at in range(2))
    lines = view.itemDelegate().name_lines(long)
    assert " ".join(lines) == question and len(lines) > 1
    assert view.visualRect(long).height() > 1.5 * view.visualRect(short).height()


def test_rows_of_a_table_of_counts_agree_with_the_matrix(app, write):
    app.train(write("x,y,Freq\na,u,60\na,v,20\nb,u,15\nb,v,55\nc,u,30\nc,v,20\n"))
    matrix = app.analysis.result.confusion
    app.tab("Rows")
    app.expect(f"Wrong on {matrix.sum() - matrix.trace():g} of 40 test rows.")
    app.expect("6 lines of counts")


def choose(app, view, row, words):
    app.click_cell(view, row, 0, at_right=True)
    action = next(each for each in view.menu.actions() if each.text().startswith(words))
    place = view.menu.actionGeometry(action).center()
    app.qtbot.mouseClick(view.menu, Qt.MouseButton.LeftButton, pos=place)
    app.settle()


def test_the_menu_parts_and_joins_one_hot_columns(app, write):
    view = open_with(app, write, **COLOURS.to_dict("list"))
    for words, count in (("Take the cells", 4), ("Take the cells", 2), ("Yes/no", 4)):
        choose(app, view, 1, words)
        app.train()
        assert f"from {count} columns" in app.text()
    choose(app, view, 1, "Label")
    for _ in range(2):
        app.click_cell(view, 0, 0, at_left=True)
    assert [row[1] for row in standings(view)[:3]] == ["label, part of “hue”"] * 3


def test_a_table_of_counts(app, write):
    rows = "am,no,40\nam,yes,2\npm,no,8\npm,yes,50\n"
    app.drop(write(f"shift,faulty,Freq\n{rows}"))
    view = app.bench.panel.columns.list
    assert [row[1] for row in standings(view)] == ["yes/no", "the target", "counts the rows"]
    assert app.analysis.form.classes.texts == ["48 (48%)", "52 (52%)"]
    app.train()
    assert "of 20 test rows" in app.text()
    app.click("Count each row once")
    app.train()
    assert "of 1 test row" in app.text() and "--no-weights" in repeat.command(app.analysis.result)
    choose(app, view, 2, "Each row counts")
    app.train()
    assert "of 20 test rows" in app.text()


def test_times_are_shown_and_plotted_as_times(app, write):
    times = [f"{9 + at % 2 * 6 + at % 3:02}:{at + 10}" for at in range(40)]
    open_with(app, write, start=times)
    assert cells(app.bench.pages.data.grid)[0][1] == "09:10"
    app.train()
    app.tab("Columns")
    app.bench.pages.columns.show_column("start")
    app.tab("Likelihoods")
    assert cells(app.bench.pages.columns.likelihoods.parameters)[1] == ["10:29", "16:27"]
    assert app.drawn_plots()
