"""The views follow the session, whoever changes it."""

from tests.nbgui.driver import cells
from tests.nbgui.fixtures import *  # noqa: F403
from tests.support import sample


def test_an_earlier_session_brings_every_tab_back(app):
    tabs = app.window.tabs
    panel, pages = (bench := tabs.classify.build_workbench()).panel, bench.pages

    def screen():
        texts = []
        for title in ("Predict", "Calculator", "Networks", "Classify"):
            app.tab(title)
            texts.append(set(app.text().splitlines()))
        typed = panel.priors.smoothing, tabs.calculator.diagnosis_form.prevalence.field
        grids = map(cells, (panel.columns.list, pages.history.grid, pages.data.grid))
        return texts, [each.text() for each in typed], [*grids], [*tabs.networks.canvas.scene.boxes]

    app.train(sample("iris"))
    screen()
    tabs.networks.note.hide()  # A hint that came with the sample, and is no part of the work.
    before, earlier = screen(), tabs.store.session
    app.drop(sample("picnics"))
    app.type(panel.priors.smoothing, "2")
    app.pick(panel.testing.way, "Leave one out")
    app.train()
    app.tab("Calculator")
    app.type(tabs.calculator.diagnosis_form.prevalence.field, "40%")
    app.tab("Networks")
    tabs.networks.canvas.add_node()
    assert all(old != new for old, new in zip(before, screen(), strict=True))
    tabs.store.update(**vars(earlier))
    assert screen() == before
