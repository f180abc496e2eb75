"""What a step would do: in a sentence, in the levels that it makes, and in rows."""

from dataclasses import replace

from PySide6.QtGui import QColor
from PySide6.QtWidgets import QWidget

from nbcore.preparing.level_counts import Levels
from nbcore.preparing.preview import Preview
from nbcore.preparing.steps import Derive
from nbcore.wording.preparing import effect
from nbgui import theme
from nbgui.widgets.banner import Banner
from nbgui.widgets.grid import Grid
from nbgui.widgets.grid_model import GridColumn
from nbgui.widgets.layout import down, panel, stack
from nbgui.widgets.table_columns import data_columns
from nbgui.widgets.text import Text
from nbgui.widgets.verdict import Empty

_LEVELS_IN_SIGHT = 5


class PreviewPane(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.sentence, self.detail = Text(size="heading"), Text(muted=True)
        self.levels, self.rows = Grid("The levels", fills=True), Grid("The rows")
        # A new column stays in sight, though the texts beside it are long.
        self.cells = Grid("The new cells", fills=True)
        self.hint, self.error = Empty("eye", "Preview"), Banner("error")
        words = down(self.sentence, self.detail, spacing=2)
        self._shown = panel(down(words, self.levels, (self.rows, 1), (self.cells, 1), spacing=12))
        self._faces = stack(self.hint, self._shown)
        self.setLayout(down(self.error, (self._faces, 1)))

    def show_hint(self, message: str) -> None:
        self.error.hide()
        self.hint.hint.setText(message)
        self._faces.setCurrentWidget(self.hint)

    def show_fault(self, message: str) -> None:
        self.show_hint("The outcome appears here once that is put right.")
        self.error.say(message)

    def show_preview(self, preview: Preview) -> None:
        for label, text in zip((self.sentence, self.detail), effect(preview), strict=True):
            label.setText(text)
            label.setVisible(bool(text))
        columns, made = data_columns(preview.columns), preview.made
        if made:
            (new,) = data_columns([made.column])
            title = new.title if new.title not in preview.before.names else "Becomes"
            at = len(columns) if isinstance(preview.step, Derive) else 1
            columns.insert(
                at, replace(new, title=title, fill=lambda _: QColor(theme.scheme().tint))
            )
        columns = [replace(each, blank="missing") for each in columns]
        row_number = preview.before.row_number
        grid = self.cells if isinstance(preview.step, Derive) else self.rows
        for each in (self.cells, self.rows):
            each.setVisible(each is grid)
        grid.show_columns(columns, preview.rows, lambda row: f"{row_number(row):,}")
        self._show_levels(made if isinstance(preview.step, Derive) else None)
        self.error.hide()
        self._faces.setCurrentWidget(self._shown)

    def _show_levels(self, made: Levels | None) -> None:
        self.levels.setVisible(bool(made and made.texts and made.column.type == "text"))
        if made is None or self.levels.isHidden():
            return
        counts, most = made.counts, max(made.counts)
        sizes = GridColumn(
            "Rows",
            lambda at: f"{counts[at]:,}",
            is_number=True,
            bar=lambda at: counts[at] / most,
            longest=f"{most:,}",
        )
        self.levels.show_columns([GridColumn("Level", made.texts.__getitem__), sizes], made.listed)
        self.levels.fit_height(_LEVELS_IN_SIGHT)
