from PySide6.QtWidgets import (
    QFileDialog,
)

from tests.support import sample


def test_a_pdf_is_saved_in_silence_and_the_next_save_starts_in_its_folder(app, tmp_path, qtlog):
    app.train(sample("picnics"))
    app.choose("Export", "Save report…")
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
