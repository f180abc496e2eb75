import pandas as pd
from PySide6.QtWidgets import QDialog

from nbgui.widgets.exporting import ask_to_export_tested
from tests.nbgui.driver import cells, headings
from tests.support import sample


def exported(app, path):
    app.click("Export…")
    app.answer_file_dialog(path)
    return pd.read_csv(path)


def test_a_call_list_needs_only_a_name(app, tmp_path):
    app.train(sample("penguins"))
    result = app.analysis.result
    ask_to_export_tested(app.window, result, positive=1, top=20)
    app.settle()
    (dialog,) = app.visible(QDialog)
    assert "20 rows, the likeliest “Chinstrap” first" in app.text()
    shown, names = cells(dialog.grid), headings(dialog.grid)
    found = exported(app, tmp_path / "calls.csv")
    assert list(found) == names and names[-4:] == ["rank", "reason 1", "reason 2", "reason 3"]
    assert list(found["row"] - 1) == list(result.rows[result.gains(1).order[:20]])
    assert list(found["rank"]) == list(range(1, 21))
    assert [row[-3] for row in shown] == list(found["reason 1"][: len(shown)])

    ask_to_export_tested(app.window, result, predicted=2)
    app.settle()
    found = exported(app, tmp_path / "flagged.csv")
    assert list(found["predicted"]) == ["Gentoo"] * result.confusion[:, 2].sum()
    assert found["P(Gentoo)"].is_monotonic_decreasing
