"""Step 3: the list of columns, which folds into a drop-down where the window is low."""

from PySide6.QtWidgets import QSizePolicy, QWidget

from nbcore.messages import counted
from nbgui.store import Store
from nbgui.tabs.classify.settings.column_list import ColumnList
from nbgui.tabs.classify.settings.columns_model import ColumnsModel, kind_name
from nbgui.tabs.classify.settings.steps import step_title
from nbgui.tabs.classify.settings.words_box import WordsLink
from nbgui.widgets.buttons import NameField, button, with_menu
from nbgui.widgets.layout import down, panel
from nbgui.widgets.popover import Popover
from nbgui.widgets.terms import TermLink
from nbgui.widgets.text import Name, Text, tooltip

_DROP_DOWN_WIDTH = 400
_UNBROKEN = {ord(" "): "\N{NO-BREAK SPACE}", ord("/"): "/\N{WORD JOINER}"}


class ColumnsBox(QWidget):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store
        self.model = ColumnsModel(store, self)
        self.list = ColumnList(store, self.model)
        self.count = button("", tip="Tick or rename many columns at once", look="link")
        menu = with_menu(self.count)
        menu.addAction("Tick suggested", lambda: store.fill_in(store.form.with_suggested()))
        menu.addAction(
            "Untick all", lambda: store.fill_in(store.form.with_used(self.model.names, False))
        )
        menu.addAction("Paste names", lambda: self.list.paste_names(0))
        menu.addSeparator()
        self.best = menu.addAction("Keep only the best")
        self.best.setCheckable(True)
        self.best.setToolTip(tooltip("Training searches the ticked columns for those that help."))
        self.best.triggered.connect(lambda: store.fill_in(best_columns=not store.form.best_columns))
        self._key = Text("", "caption", muted=True)
        self._listing = panel(down((self.list, 1), self._key, spacing=4))
        self.drop_down = NameField("The columns", "columns-3", arrow=True)
        self._left_out = Name("", "caption", muted=True)
        self._folded = panel(down(self.drop_down, self._left_out, None, spacing=4))
        self._in_popover = down()
        Popover(self.drop_down, "Columns", panel(self._in_popover), _DROP_DOWN_WIDTH)
        title = step_title(3, TermLink("Columns", "kind", strong=True), self.count)
        self.words = WordsLink(store)
        self.list.words_asked.connect(self.words.open)
        self._in_panel = down(title, (self._folded, 1), spacing=4)
        self.setLayout(down((self._in_panel, 1), self.words, spacing=0))
        self._is_folded = True
        self.fold(False)
        self.model.dataChanged.connect(self._show_count)

    def fold(self, is_folded: bool) -> None:
        if is_folded == self._is_folded:
            return
        self._is_folded = is_folded
        # In the panel it takes the room that is left, and so never makes the steps scroll.
        height = QSizePolicy.Policy.Preferred if is_folded else QSizePolicy.Policy.Ignored
        self.list.setSizePolicy(QSizePolicy.Policy.Expanding, height)
        (self._in_popover if is_folded else self._in_panel).addWidget(self._listing, 1)
        self._listing.show()
        self._folded.setVisible(is_folded)
        QWidget.setTabOrder(self.drop_down, self.list)

    def _show_count(self) -> None:
        form = self._store.form
        free = [name for name in self.model.names if name != form.target]
        used = {name: form.kind(name) for name in free if self.model.standing(name).is_used}
        self.best.setChecked(form.best_columns)
        count, in_use = f"{len(used):,} of {len(free):,}", f"{counted(len(used), 'column')} in use"
        if form.best_columns:
            count, in_use = f"best of {len(used):,}", f"Best of {counted(len(used), 'column')}"
        self.count.setText(count)
        self.count.setAccessibleName(f"{count} columns in use")
        self.drop_down.show_name(in_use)
        unused = [name for name in free if name not in used]
        self._left_out.setText(
            f"Not used: {unused[0]}" if len(unused) == 1 else f"{len(unused) or 'None'} left out"
        )
        if dropped := len(self.model.passed_over):
            self._left_out.setText(f"{dropped:,} dropped by the search")
        kinds = map(kind_name, dict.fromkeys(used.values()))
        pairs = (f"{plain} = {proper}" for _, plain, proper in kinds)
        self._key.setText(", ".join(each.translate(_UNBROKEN) for each in pairs))
