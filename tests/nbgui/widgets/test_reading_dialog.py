from PySide6.QtCore import Qt

from nbgui.widgets.reading_dialog import ReadingDialog
from tests.nbgui.driver import cells


def test_the_encoding_is_picked_by_words_from_deep_in_the_file(app, write, qtbot):
    app.drop(write("n,town\n" + "1,Bern\n" * 100_000 + "2,Омск\n", encoding="cp1251"))
    app.click("Change…")
    (dialog,) = app.visible(ReadingDialog)
    qtbot.waitUntil(dialog.spellings.isVisible)
    (item,) = dialog.spellings.findItems("Омск", Qt.MatchFlag.MatchExactly, 1)
    assert item.text(0) == "Cyrillic (Windows-1251)"
    place = dialog.spellings.visualItemRect(item).center()
    qtbot.mouseClick(dialog.spellings.viewport(), Qt.MouseButton.LeftButton, pos=place)
    assert dialog.options().encoding == "cp1251"
    app.click("OK")
    assert "Windows-1251" in app.text()
    assert "is not Unicode" not in app.text()


def test_a_footer_can_be_read_as_rows(app, write, qtbot):
    app.drop(write("town,n\nKöln,1\nBern,2\nTotal,3\n"))
    app.click("Change…")
    (dialog,) = app.visible(ReadingDialog)
    dialog.keep_footer.click()
    qtbot.waitUntil(lambda: len(cells(dialog.grid)) == 3)
    assert not dialog.spellings.isVisible()
