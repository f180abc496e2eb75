from PySide6.QtWidgets import (
    QDialog,
    QFileDialog,
)

from nbgui.tabs.classify.report_dialog import ReportDialog
from tests.nbgui.report.support import Page
from tests.support import sample


def test_a_pdf_is_saved_in_silence_and_the_next_save_starts_in_its_folder(app, tmp_path, qtlog):
    app.train(sample("picnics"))
    app.choose("Export", "Save report…")
    app.click("The first page")
    app.click("The test in detail")
    app.click("The columns")
    app.click("Save…")
    app.answer_file_dialog(tmp_path / "report.pdf")
    assert (tmp_path / "report.pdf").read_bytes().startswith(b"%PDF")
    assert app.status == f"Saved {tmp_path / 'report.pdf'}"
    assert [each.message for each in qtlog.records if "imer" in each.message] == []
    app.choose("Export", "Save model…")
    (dialog,) = app.visible(QFileDialog)
    assert dialog.directory().absolutePath() == tmp_path.as_posix()


def test_a_model_with_numbers_is_refused_as_a_network_where_it_was_asked_for(app):
    app.train(sample("penguins"))
    app.choose("Export", "Show as a network")
    assert app.window.tabs.current == "classify"
    assert "leave such columns out or make them categorical" in app.text()
    app.click("Leave them out and train")
    app.choose("Export", "Show as a network")
    assert app.window.tabs.current == "networks"


def test_a_reports_words_outlive_the_dialog_and_open_the_one_page(app, tmp_path, monkeypatch):
    monkeypatch.setattr("nbgui.report.save.is_quick", lambda _: False)
    app.train(sample("picnics"))
    app.choose("Export", "Save report…")
    (dialog,) = app.visible(ReportDialog)
    assert "the report will say so" in app.text()
    app.type(dialog.title, "Go & <eat>")
    dialog.conclusion.insertPlainText("x" * 1001)
    assert "The conclusion has 1,001 characters" in app.text()
    assert not app.buttons("Save…")
    app.type(dialog.conclusion, "Pack a basket.")
    app.click("Close")

    app.bench.keep.save_report(one_page=True)
    app.click("Save…")
    assert app.visible(QFileDialog)[0].defaultSuffix() == "pdf"
    app.answer_file_dialog(tmp_path / "r.html")
    text = Page((tmp_path / "r.html").read_text("utf-8")).text
    assert all(words in text for words in ("Go & <eat>", "Pack a basket.", "The verdict"))
    assert "The test in detail" not in text

    app.train(sample("iris"))
    app.choose("Export", "Save report…")
    (dialog,) = app.visible(ReportDialog)
    assert dialog.sections["scores"].isChecked()
    assert "These words were written about “picnic” in" in app.text()
    app.click("Clear them")
    assert (dialog.title.text(), dialog.conclusion.toPlainText()) == ("", "")
    app.click("Close")
    app.keys("Ctrl+Z")
    brief = app.window.tabs.store.session.brief
    assert (brief.title, brief.conclusion) == ("Go & <eat>", "Pack a basket.")


def test_the_tested_rows_can_be_exported(app):
    app.train(sample("picnics"))
    app.choose("Export", "Export the tested rows…")
    (dialog,) = app.visible(QDialog)
    assert "xport" in dialog.windowTitle()
