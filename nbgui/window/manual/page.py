"""One page, set from its Markdown in the program's type and colours."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from PySide6.QtCore import QObject, QRectF, Qt, QUrl
from PySide6.QtGui import (
    QColor,
    QFontDatabase,
    QImage,
    QPainter,
    QTextBlock,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextTable,
)

from nbgui import theme
from nbgui.colors import DARK
from nbgui.theme import TypeSize
from nbgui.widgets.layout import MARGIN
from nbgui.window.manual.contents import sources
from nbgui.window.manual.table import Table
from nbresources import manual_folder

CODE_PADDING = 12
# Longer lines are hard to read.
_WIDEST = 780
_PROSE_SCALE, _CODE_SCALE, _LINE_PERCENT = 14 / 13, 0.92, 122
# Each level's type, and the gap above it.
_HEADINGS: dict[int, tuple[TypeSize, int]] = {1: ("welcome", 0), 2: ("figure", 24)}
_MINOR_HEADING: tuple[TypeSize, int] = ("heading", 16)
_MARKDOWN = (
    QTextDocument.MarkdownFeature.MarkdownDialectGitHub
    | QTextDocument.MarkdownFeature.MarkdownNoHTML
)


@cache
def words_of(name: str) -> str:
    """What a search looks through."""
    document = QTextDocument()
    document.setMarkdown(_source(name), _MARKDOWN)
    return document.toPlainText().lower()


def is_code(block: QTextBlock) -> bool:
    return block.blockFormat().hasProperty(QTextFormat.Property.BlockCodeFence)


class Page(QTextDocument):
    """`anchors` has each heading's position, under the name that GitHub gives it."""

    def __init__(self, name: str, parent: QObject) -> None:
        super().__init__(parent, undoRedoEnabled=False)
        self.name, self.colors = name, theme.scheme()
        self.anchors: dict[str, int] = {}
        self.pictures: dict[str, QImage] = {}
        self._fitted = (0, 0.0)
        body = theme.font()
        body.setPointSizeF(body.pointSizeF() * _PROSE_SCALE)
        self.setDefaultFont(body)
        self.setIndentWidth(theme.scaled(24))
        self.setMarkdown(_source(name), _MARKDOWN)
        edit = QTextCursor(self)
        edit.beginEditBlock()
        for block in self.blocks():
            self._set_block(block)
        frames = self.rootFrame().childFrames()
        self._tables = [Table(each) for each in frames if isinstance(each, QTextTable)]
        edit.endEditBlock()
        self.code = list(filter(is_code, self.blocks()))

    def blocks(self) -> Iterator[QTextBlock]:
        block = self.begin()
        while block.isValid():
            yield block
            block = block.next()

    def fit(self, width: int, pixel_ratio: float) -> None:
        """Centres the text in that width, and fits the pictures and tables to it."""
        column = min(width - 2 * MARGIN, theme.scaled(_WIDEST))
        edit = QTextCursor(self)
        edit.beginEditBlock()  # So that the page is laid out once.
        if self._fitted != (column, pixel_ratio):
            self._fitted = (column, pixel_ratio)
            for name, picture in self.pictures.items():
                fitted = self._framed(picture, min(column, picture.width()), pixel_ratio)
                self.addResource(QTextDocument.ResourceType.ImageResource, QUrl(name), fitted)
            for table in self._tables:
                table.fit(column)
        frame = self.rootFrame().frameFormat()
        frame.setMargin(MARGIN)
        frame.setLeftMargin((width - column) // 2)
        frame.setRightMargin((width - column) // 2)
        self.rootFrame().setFrameFormat(frame)
        edit.endEditBlock()

    def _set_block(self, block: QTextBlock) -> None:
        cursor, shape = QTextCursor(block), block.blockFormat()
        is_in_table = cursor.currentTable() is not None
        above, below = 0, 0 if is_in_table else 4 if _has_next_item(block) else 12
        if level := shape.headingLevel():
            self._name_heading(block)
            above, below = _HEADINGS.get(level, _MINOR_HEADING)[1], 8
        elif is_code(block):
            above = 0 if is_code(block.previous()) else 12 + CODE_PADDING
            below = 0 if is_code(block.next()) else 12 + CODE_PADDING
            shape.setLeftMargin(CODE_PADDING)
            shape.setRightMargin(CODE_PADDING)
            shape.setNonBreakableLines(False)
        elif not (block.text() or is_in_table):  # Qt keeps an empty line beside a table.
            below = 0
        shape.setTopMargin(above)
        shape.setBottomMargin(below)
        if "\N{OBJECT REPLACEMENT CHARACTER}" not in block.text():
            proportional = QTextBlockFormat.LineHeightTypes.ProportionalHeight
            shape.setLineHeight(110 if is_in_table else _LINE_PERCENT, proportional.value)
        cursor.setBlockFormat(shape)
        for run in block.textFormats():
            cursor.setPosition(block.position() + run.start)
            cursor.setPosition(cursor.position() + run.length, QTextCursor.MoveMode.KeepAnchor)
            cursor.setCharFormat(self._styled(QTextCharFormat(run.format), block))

    def _styled(self, style: QTextCharFormat, block: QTextBlock) -> QTextCharFormat:
        if style.isImageFormat():
            name = style.toImageFormat().name()
            self.pictures[name] = QImage(str(self._picture_file(name)))
            return style
        font = self.defaultFont()
        if level := block.blockFormat().headingLevel():
            font = theme.font(_HEADINGS.get(level, _MINOR_HEADING)[0])
        if style.fontWeight() > font.weight():
            style.setFontWeight(theme.font(strong=True).weight())
        style.clearProperty(QTextFormat.Property.FontSizeAdjustment)
        style.setFontPointSize(font.pointSizeF())
        if style.fontFixedPitch() or is_code(block):
            fixed = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).family()
            style.setFontFamilies(["Consolas", "Menlo", "DejaVu Sans Mono", fixed])
            style.setFontPointSize(font.pointSizeF() * _CODE_SCALE)
        if style.isAnchor():
            style.setForeground(QColor(self.colors.accent))
            style.setFontUnderline(True)
        return style

    def _name_heading(self, block: QTextBlock) -> None:
        name = stem = re.sub(r"[^\w\- ]", "", block.text().lower()).replace(" ", "-")
        repeat = 0
        while name in self.anchors:
            repeat += 1
            name = f"{stem}-{repeat}"
        self.anchors[name] = block.position()

    def _picture_file(self, name: str) -> Path:
        light = manual_folder() / name
        dark = light.with_stem(f"{light.stem}-dark")
        return dark if self.colors is DARK and dark.exists() else light

    def _framed(self, picture: QImage, width: int, pixel_ratio: float) -> QImage:
        """Scaled here, since the text's own painter would drop pixels and not blend them."""
        if picture.isNull():
            return picture
        made = picture.convertToFormat(QImage.Format.Format_RGB32).scaledToWidth(
            int(width * pixel_ratio), Qt.TransformationMode.SmoothTransformation
        )
        with QPainter(made) as painter:
            painter.setPen(QColor(self.colors.soft))
            painter.drawRect(QRectF(made.rect().adjusted(0, 0, -1, -1)))
        made.setDevicePixelRatio(pixel_ratio)
        return made


def _source(name: str) -> str:
    """Nothing here leads to the network, so a link to it shows its address instead."""
    text = re.sub(r"\[([^][]+)\]\((https?:[^)]+)\)", r"\1 (`\2`)", sources()[name])
    # In a table's code, GitHub needs a backslash before a bar. Qt needs none, and would show it.
    return re.sub(r"`[^`\n]+`", lambda code: code[0].replace("\\|", "|"), text)


def _has_next_item(block: QTextBlock) -> bool:
    return block.textList() is not None and block.next().textList() is not None
