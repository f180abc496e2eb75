import re

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QImage, QTextCharFormat, QTextCursor, QTextDocument, QTextTable
from PySide6.QtWidgets import QApplication, QWidget

import nbresources
from nbgui import theme
from nbgui.window.manual import contents
from nbgui.window.manual.page import Page, words_of
from tests.nbgui.blemishes import blemishes
from tests.nbgui.driver import LEFT
from tests.support import ROOT, sample


@pytest.fixture
def manual(app, qtbot):
    app.keys("F1")
    qtbot.waitUntil(app.window.menus.manual.isActiveWindow)
    return app.window.menus.manual


def runs(page):
    """Each stretch of text in one style, with its position."""
    for block in page.blocks():
        for run in block.textFormats():
            yield block.position() + run.start, QTextCharFormat(run.format)


def top_line(manual):
    return manual.reader.cursorForPosition(QPoint(0, 16)).block().text()


def listed(manual):
    return [manual.pages.item(row).text().strip() for row in range(manual.pages.count())]


def click_link(qtbot, manual, link):
    reader = manual.reader
    start = next(at for at, style in runs(reader.page) if style.anchorHref() == link)
    cursor = QTextCursor(reader.page)
    cursor.setPosition(start + 2)
    reader.setTextCursor(cursor)
    reader.ensureCursorVisible()
    scrolled = reader.position
    qtbot.mouseClick(reader.viewport(), LEFT, pos=reader.cursorRect().center())
    return scrolled


def choose_page(qtbot, manual, title):
    item = manual.pages.item(listed(manual).index(title))
    manual.pages.scrollToItem(item)
    qtbot.mouseClick(manual.pages.viewport(), LEFT, pos=manual.pages.visualItemRect(item).center())


def test_every_link_and_picture_of_every_page_resolves(qtbot):
    owner = QWidget()
    qtbot.addWidget(owner)
    pages = {path.name: Page(path.name, owner) for path in ROOT.glob("docs/*.md")}
    assert sorted(name for group in contents.groups().values() for name in group) == sorted(pages)
    readme = re.findall(r"\]\(docs/([^)]+\.md[^)]*)\)", (ROOT / "README.md").read_text("utf-8"))
    links = [("README.md", link) for link in readme]
    for name, page in pages.items():
        shown = {style.anchorHref() for _, style in runs(page) if style.isAnchor()}
        prose = re.sub(r"```.*?```|`[^`]*`", "", contents.sources()[name], flags=re.S)
        assert shown | set(page.pictures) == set(re.findall(r"\]\((?!http)([^)]+)\)", prose)), name
        assert not [each for each, picture in page.pictures.items() if picture.isNull()]
        links += [(name, link) for link in shown]
    broken = []
    for name, link in links:
        target, _, anchor = link.partition("#")
        page = pages.get(target or name)
        if not page or (anchor and anchor not in page.anchors):
            broken.append((name, link))
    assert broken == [] and len(links) > 200


def test_no_markup_is_shown_or_text_lost(qtbot):
    """As when a bar in a cell ends it, and the rest of the row is dropped."""
    for name, source in contents.sources().items():
        prose = re.sub(r"\]\([^)]*\)|^```\w*|^ *\d+\. |!\[.*", " ", source, flags=re.M)
        lost = [x for x in set(re.findall(r"[^\W_]+", prose.lower())) if x not in words_of(name)]
        assert not lost and "---" not in words_of(name), name
        assert "\\|" not in words_of(name), name
    assert "[[prior|other words]]" in words_of("lessons.md")


def test_f1_opens_the_page_for_what_is_in_view(app):
    def opened():
        app.keys("F1")
        manual = app.window.menus.manual
        assert manual.isVisible() and manual.pages.currentItem()
        return top_line(manual)

    assert "manual" not in vars(app.window.menus)
    assert opened().startswith("Tutorial")
    app.drop(sample("iris"))
    for tab, heading in (
        ("Data", "Exploring a table"),
        ("Result", "Reading the result"),
        ("Rows", "Why this row?"),
        ("Columns", "The Columns page"),
        ("Curves", "The curves"),
        ("Decide", "Deciding"),
        ("Runs", "Runs"),
        ("Predict", "Predicting"),
        ("Calculator", "The calculator"),
        ("Learn", "Lessons"),
        ("Networks", "Bayesian networks"),
    ):
        app.tab(tab)
        assert opened() == heading
    app.menu("Type a table")
    assert opened() == "Typing a table"
    app.menu("Tutorial")
    assert top_line(app.window.menus.manual).startswith("Tutorial")


def test_links_the_list_and_the_way_back(app, manual, qtbot):
    assert not manual.back_button.isEnabled()
    left_at = click_link(qtbot, manual, "mathematics.md#a-worked-example")
    assert left_at and top_line(manual) == "A worked example"
    assert manual.pages.currentItem().text().strip() == "The mathematics"
    click_link(qtbot, manual, "#partial-cases")
    assert manual.reader.textCursor().block().text() == "Partial cases"
    assert manual.reader.viewport().rect().contains(manual.reader.cursorRect())
    choose_page(qtbot, manual, "Deciding")
    assert top_line(manual) == "Deciding"
    for _ in range(3):
        qtbot.mouseClick(manual.back_button, LEFT)
    assert manual.reader.page.name == "tutorial.md" and not manual.back_button.isEnabled()
    assert abs(manual.reader.position - left_at) < 200

    place = manual.reader.position
    qtbot.keyClick(manual.reader, Qt.Key.Key_Escape)
    assert not manual.isVisible()
    app.keys("F1")
    assert manual.isVisible() and manual.reader.position == place


def test_finding_goes_through_every_page(manual, qtbot):
    having = [name for name, text in contents.sources().items() if "Qualtrics" in text]
    qtbot.keyClick(manual.reader, Qt.Key.Key_F, Qt.KeyboardModifier.ControlModifier)
    assert QApplication.focusWidget() is manual.search
    qtbot.keyClicks(manual.search, "QUALTRICS")
    assert "Reading files (1)" in listed(manual) and "Deciding" not in "".join(listed(manual))
    qtbot.keyClick(manual.search, Qt.Key.Key_Return)
    reader = manual.reader
    assert reader.page.name in having and reader.textCursor().selectedText() == "Qualtrics"
    assert reader.viewport().rect().contains(reader.cursorRect())

    manual.search.setText("spreadsheet")
    stops = []
    for _ in range(sum(words_of(name).count("spreadsheet") for name in contents.sources()) + 1):
        qtbot.keyClick(manual.search, Qt.Key.Key_Return)
        stops.append((reader.page.name, reader.textCursor().position()))
    assert stops[-1] == stops[0] and len(set(stops)) == len(stops) - 1
    qtbot.keyClick(manual.search, Qt.Key.Key_Return, Qt.KeyboardModifier.ShiftModifier)
    assert (reader.page.name, reader.textCursor().position()) == stops[-2]

    manual.search.setText("<b>zzz")
    qtbot.keyClick(manual.search, Qt.Key.Key_Return)
    assert listed(manual) == [] and "No page" in manual.found.text() and not reader.matches


def test_a_page_follows_the_theme_and_the_width(app, manual):
    def picture():
        kind = QTextDocument.ResourceType.ImageResource
        return QImage(manual.reader.page.resource(kind, "images/classify.png"))

    manual.follow("classifying.md#keeping")
    assert picture().scaled(1, 1).pixelColor(0, 0).lightness() > 200
    app.menu("Dark theme")
    manual.resize(theme.scaled(640), 480)
    app.settle()
    assert picture().scaled(1, 1).pixelColor(0, 0).lightness() < 80
    assert top_line(manual) == "Keeping"
    assert picture().width() < manual.reader.width()
    assert not manual.reader.horizontalScrollBar().maximum()
    assert blemishes(manual) == []
    link = next(style for _, style in runs(manual.reader.page) if style.isAnchor())
    assert link.foreground().color().name() == theme.scheme().accent


def test_odd_pages(qtbot, monkeypatch):
    source = "# A\n\n[out](https://example.org)\n\n| a | b | c |\n|-|-|-|\n| | | x |\n\n## B?\n## B"
    monkeypatch.setitem(contents.sources(), "odd.md", source)
    owner = QWidget()
    qtbot.addWidget(owner)
    page = Page("odd.md", owner)
    assert list(page.anchors) == ["a", "b", "b-1"]
    assert not any(style.isAnchor() for _, style in runs(page))
    assert "out (https://example.org)" in page.toPlainText()
    (table,) = (each for each in page.rootFrame().childFrames() if isinstance(each, QTextTable))
    row = [table.cellAt(1, column) for column in range(3)]
    assert [cell.firstCursorPosition().block().text() for cell in row] == ["", "", "x"]
    assert [cell.columnSpan() for cell in row] == [1, 1, 1]


def test_an_installed_copy_reads_its_own_pages(tmp_path, monkeypatch):
    assert nbresources.manual_folder().samefile(ROOT / "docs")
    (tmp_path / "manual").mkdir()
    monkeypatch.setattr(nbresources, "__file__", str(tmp_path / "__init__.py"))
    assert nbresources.manual_folder() == tmp_path / "manual"


def test_the_manual_can_go_behind_the_window_and_leaves_its_parts_alone(app, manual):
    assert manual.windowHandle().transientParent() is None
    native = [each for each in app.window.findChildren(QWidget) if each.internalWinId()]
    assert native == [manual]
