"""The menu bar, and what each of its entries does."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import TYPE_CHECKING, get_args

from PySide6.QtGui import QAction, QActionGroup, QGuiApplication, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from nbgui import theme
from nbgui.session.project.filed import ENDING
from nbgui.settings import Settings
from nbgui.widgets import dialogs, status
from nbgui.widgets.text import menu_text
from nbgui.window import about
from nbgui.window.manual import contents
from nbgui.window.projects import Projects
from nbgui.window.tabs import NAMES, Tabs
from nbgui.window.undoing import Undoing
from nbresources import SAMPLES

if TYPE_CHECKING:
    from nbgui.tabs.classify.result_actions import ResultActions
    from nbgui.tabs.classify.workbench import Workbench
    from nbgui.window.manual.viewer import Manual

_Key = QKeySequence.StandardKey
_NO_RESULT = "There is no result yet. Train a model in Classify first."
_OPENABLE = (
    f"{dialogs.TABLE_FILES};;Projects (*{ENDING});;{dialogs.MODEL_FILES};;{dialogs.NETWORK_FILES}"
)


class Menus:
    """An entry that does not apply just now says why in a passing remark."""

    def __init__(
        self,
        window: QMainWindow,
        tabs: Tabs,
        projects: Projects,
        recover: Callable[[], object],
        settings: Settings,
    ) -> None:
        self._projects, self._recover = projects, recover
        self._window, self._tabs, self._settings = window, tabs, settings
        self.actions: dict[str, QAction] = {}
        bar = window.menuBar()
        self._build_file(bar.addMenu("&File"))
        self._build_edit(bar.addMenu("&Edit"))
        self._build_view(bar.addMenu("&View"))
        self.help = bar.addMenu("&Help")
        self._build_help(self.help)

    @cached_property
    def manual(self) -> "Manual":
        from nbgui.window.manual.viewer import Manual  # Late, so that the window appears sooner.

        return Manual(self._window)

    def ask_to_open(self) -> None:
        near = next(iter(self._settings.recent), None)
        title = "Choose a file to classify" if self._tabs.awaits_cases else "Open a file"
        dialogs.ask_to_open(self._window, title, _OPENABLE, self._tabs.open_chosen, near)

    def _add(
        self, menu: QMenu, text: str, effect: Callable[[], object], *keys: str | _Key
    ) -> QAction:
        action = self.actions[text.replace("&", "")] = menu.addAction(text)
        # Each key once: Qt fires neither of two equal shortcuts.
        sequences = {
            sequence.toString(): sequence
            for key in keys
            for sequence in (
                [QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key)
            )
        }
        action.setShortcuts(list(sequences.values()))
        action.triggered.connect(lambda: effect())
        return action

    def _build_file(self, menu: QMenu) -> None:
        tabs = self._tabs
        self._add(menu, "&New project", self._projects.new, _Key.New)
        self._add(menu, "&Open…", self.ask_to_open, _Key.Open)
        self.recent = menu.addMenu("Open &recent")
        self.recent.aboutToShow.connect(self._list_recent)
        samples = menu.addMenu("S&amples")
        for sample in SAMPLES:
            self._add(samples, sample.title, partial(tabs.open_path, sample.path))
        self._add(menu, "T&ype a table", self._type_table, "Ctrl+T")
        self._add(menu, "&Edit the table", self._edit_table, "Ctrl+E")
        self._add(menu, "Open a &lesson…", self._open_lesson)
        self._add(menu, "Re&cover unsaved work…", self._recover)
        self._add(menu, "Reloa&d the table", self._reload, "Ctrl+R", "F5")
        menu.addSeparator()
        self._add(menu, "&Train and test", self._train, "Ctrl+Return", "Ctrl+Enter")
        menu.addSeparator()
        self._add(menu, "&Save", self._projects.save, _Key.Save)
        self._add(menu, "Sa&ve as…", self._projects.save_as)
        menu.addSeparator()
        self._add(menu, "Save the &model…", self._save_model)
        self._add(menu, "Save the net&work", self._save_network)
        self._add(menu, "Save the re&port…", self._save_report, "Ctrl+Shift+S")
        menu.addSeparator()
        self._add(menu, "&Quit", self._window.close, "Ctrl+Q").setMenuRole(
            QAction.MenuRole.QuitRole
        )

    def _build_edit(self, menu: QMenu) -> None:
        undoing = Undoing(self._window, self._tabs)
        undoing.name_in(
            self._add(menu, "&Undo", undoing.undo, _Key.Undo),
            self._add(menu, "&Redo", undoing.redo, _Key.Redo, "Ctrl+Y", "Ctrl+Shift+Z"),
        )
        self._window.menuBar().setCornerWidget(undoing.buttons)
        menu.addSeparator()
        self._add(menu, "&Paste a table", self._paste, _Key.Paste)
        self._tabs.currentChanged.connect(lambda _: self._offer_paste_key())
        self._add(menu, "Copy the &command", self._copy_command)
        self._add(menu, "Copy as P&ython", self._copy_python)

    def _build_view(self, menu: QMenu) -> None:
        for number, name in enumerate(NAMES, 1):
            self._add(menu, name.capitalize(), partial(self._tabs.go_to, name), f"Ctrl+{number}")
        menu.addSeparator()
        group = QActionGroup(menu)
        titles = ("Follow the &system's theme", "&Light theme", "&Dark theme")
        for choice, title in zip(get_args(theme.Choice), titles, strict=True):
            action = group.addAction(self._add(menu, title, partial(self._set_theme, choice)))
            action.setCheckable(True)
            action.setChecked(choice == stored_theme(self._settings))

    def _build_help(self, menu: QMenu) -> None:
        self._add(menu, "&Manual", self._open_manual, _Key.HelpContents, "F1")
        self._add(menu, "&Tutorial", lambda: self.manual.open_at(contents.TUTORIAL))
        self._add(menu, "&Glossary", partial(self._tabs.show_term, "naive-bayes"))
        action = self._add(menu, "&About nbgui", partial(about.show_about, self._window))
        action.setMenuRole(QAction.MenuRole.AboutRole)

    def _open_manual(self) -> None:
        tabs, session = self._tabs, self._tabs.store.session
        if tabs.current == "classify" and session.draft:
            self.manual.open_at(contents.TYPING)
        elif tabs.current == "classify" and not session.analysis:
            self.manual.open_at(contents.TUTORIAL)
        else:
            self.manual.open_at(contents.link_for(tabs.current, tabs.view))

    def _list_recent(self) -> None:
        self.recent.clear()
        for path in self._settings.recent:
            self.recent.addAction(menu_text(str(path)), partial(self._tabs.open_chosen, path))
        if not self._settings.recent:
            self.recent.addAction("No file has been opened yet").setEnabled(False)

    def _set_theme(self, choice: theme.Choice) -> None:
        self._settings.set("theme", choice)
        theme.apply(choice)

    def _open_lesson(self) -> None:
        self._tabs.go_to("learn")
        self._tabs.learn.ask_for_lesson()

    def _paste(self) -> None:
        if not self._tabs.awaits_cases:
            self._tabs.go_to("classify")
            self._tabs.classify.paste()
        elif (text := QGuiApplication.clipboard().text()).strip():
            self._tabs.predict.classify_file(text)
        else:
            status.tell(self._window, "The clipboard holds no table.")

    def _offer_paste_key(self) -> None:
        """Elsewhere the key is for the cell at hand, and must not replace Classify's table."""
        is_for_tables = self._tabs.current in ("classify", "predict")
        keys = QKeySequence.keyBindings(_Key.Paste) if is_for_tables else []
        self.actions["Paste a table"].setShortcuts(keys)

    def _save_model(self) -> None:
        if self._tabs.current == "predict" and self._tabs.predict.model:
            self._tabs.predict.save_model()
        elif self._tabs.workbench and self._tabs.store.session.trained_model:
            self._tabs.workbench.keep.save_model()
        else:
            status.tell(self._window, "There is no model yet. Train one in Classify first.")

    def _save_network(self) -> None:
        self._tabs.go_to("networks")
        self._tabs.networks.save()

    def _reload(self) -> None:
        if workbench := self._with_a_table():
            workbench.rereader.reload()

    def _type_table(self) -> None:
        self._tabs.go_to("classify")
        self._tabs.classify.type_table()

    def _edit_table(self) -> None:
        if self._tabs.store.session.draft:
            self._tabs.go_to("classify")
        elif self._with_a_table():
            self._tabs.classify.edit_table()

    def _train(self) -> None:
        if self._tabs.store.session.draft:
            self._tabs.go_to("classify")
            self._tabs.classify.use_draft(trains=True)
        elif workbench := self._with_a_table():
            workbench.train()

    def _with_a_table(self) -> "Workbench | None":
        self._tabs.go_to("classify")
        if self._tabs.store.session.analysis is None:
            status.tell(self._window, "Open a table first.")
            return None
        return self._tabs.workbench

    def _save_report(self) -> None:
        if keep := self._with_a_result():
            keep.save_report()

    def _copy_command(self) -> None:
        if keep := self._with_a_result():
            keep.copy_command()

    def _copy_python(self) -> None:
        if keep := self._with_a_result():
            keep.copy_python()

    def _with_a_result(self) -> "ResultActions | None":
        workbench, analysis = self._tabs.workbench, self._tabs.store.session.analysis
        if workbench and analysis and analysis.result:
            return workbench.keep
        status.tell(self._window, _NO_RESULT)
        return None


def stored_theme(settings: Settings) -> theme.Choice:
    stored = settings.get("theme", "system")
    return "light" if stored == "light" else "dark" if stored == "dark" else "system"
