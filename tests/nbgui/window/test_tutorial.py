"""The tutorial names only what is on screen, and quotes only figures that are."""

import re

import pandas as pd
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QLineEdit, QTabBar, QWidget

from tests.nbgui.window.tutorial import follow
from tests.support import ROOT

FIGURE = re.compile(r"\d+(?:\.\d+)?%?")
SPOKEN = (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole)


def on_screen(app):
    """What is painted is read as a screen reader has it. Of a table, only the top counts."""
    texts = [
        app.text(),
        *(each.text() for kind in (QAbstractButton, QLineEdit) for each in app.visible(kind)),
    ]
    for each in app.visible(QWidget):
        texts += [each.accessibleName(), each.accessibleDescription()]
    for bar in app.visible(QTabBar):
        texts += map(bar.tabText, range(bar.count()))
    for model in filter(None, (view.model() for view in app.visible(QAbstractItemView))):
        places = [(row, column) for row in range(2) for column in range(2)]
        texts += [str(model.index(*at).data(role)) for at in places for role in SPOKEN]
    return "\n".join(texts).replace("&", "")


def test_the_tutorial_can_be_followed(app, tmp_path, monkeypatch):
    # The rivals would take seconds, and the tutorial quotes nothing of them.
    monkeypatch.setattr("nbgui.report.save.has_time_for_rivals", lambda _: False)
    source = (ROOT / "docs/tutorial.md").read_text("utf-8")
    steps = dict(re.findall(r"^## (\d)\. (.*?)(?=^## )", source, re.S | re.M))
    seen, pictures = dict.fromkeys(steps, ""), []
    for step, picture in follow(app, tmp_path):
        seen[str(step)] += on_screen(app)
        pictures += [picture] if picture else []
    untrue = []
    for step, text in steps.items():
        text = re.sub(r"\]\(.*?\)", "", text)
        figures = FIGURE.findall(seen[step])
        untrue += [(step, each) for each in FIGURE.findall(text) if each not in figures]
        untrue += [(step, x) for x in re.findall(r"\*\*(.+?)\*\*", text) if x not in seen[step]]
    assert untrue == []
    assert re.findall(r"images/tutorial-(\w+)\.png", source) == pictures

    calls = pd.read_csv(tmp_path / "calls.csv")
    assert (len(calls), (calls["outcome"] == "left").sum()) == (190, 128)
    assert calls["P(left)"].is_monotonic_decreasing and calls["P(left)"].min() >= 1 / 6
    assert calls["reason 1"][0].startswith("support calls")
    assert "190 rows" in (tmp_path / "plan.html").read_text("utf-8")
    assert (tmp_path / "subscribers.nbgui").is_file()
