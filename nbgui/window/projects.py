"""The project in the window: saving it, opening another, and asking before work is given up."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from nbcore.files import Stamp, stamp_of
from nbcore.messages import Refusal, names, quoted
from nbcore.progress import Progress
from nbcore.tables.typed_text import plate_of
from nbgui import tasks
from nbgui.session.project.filed import ENDING, Filed
from nbgui.session.session import Session
from nbgui.settings import Settings
from nbgui.widgets import dialogs, status
from nbgui.window.tabs import Tabs
from nbresources import is_sample

if TYPE_CHECKING:
    from nbgui.session.project.file import Project, Saved

Then = Callable[[], object]


class _Opened(NamedTuple):
    project: "Project"
    stamp: Stamp | None
    # The names of its files that hold something else on disk by now.
    changed: list[str]


def _opened(path: Path, folders: list[Path], progress: Progress) -> _Opened:
    from nbgui.session.project.file import open_project

    stamp, project = stamp_of(path), open_project(path, progress, folders)
    now = project.session.analysis
    copies = [now.table.reading.copy, *now.test_copies_in_use] if now else []
    return _Opened(project, stamp, [each.name for each in copies if each and each.is_behind()])


def _nothing() -> None:
    """What follows a save that nothing waits for."""


class Projects(QObject):
    def __init__(self, window: QWidget, tabs: Tabs, settings: Settings) -> None:
        super().__init__(window)
        self._window, self._tabs, self._settings, self._store = window, tabs, settings, tabs.store
        self._opening = tasks.Job(self, "opens")
        self.filed: Filed | None = None
        # A new one for each project, so that a save which ends late marks no other.
        self._identity = object()
        self._last_target: Path | None = None
        self._store.changed.connect(self._show_title)
        self._show_title()

    @property
    def is_at_stake(self) -> bool:
        """Whether there is work that it would hurt to lose."""
        return self._store.is_modified and bool(self.filed or self._store.session.holds_own_work)

    def current(self) -> "Project":
        from nbgui.session.problem import Problem
        from nbgui.session.project.file import Project

        session, tabs = self._store.session, self._tabs
        if tabs.is_built("calculator") and not tabs.calculator.results.is_answered:
            # Saved in the middle of Step through, it must not open at the answer.
            problem = replace(session.problem or Problem(), is_held_back=True)
            session = replace(session, problem=problem)
        return Project(session, tabs.view, filed=self.filed)

    def take(self, project: "Project", filed: Filed | None, is_saved: bool = True) -> None:
        self._start_over(project.session, filed, is_saved)
        self._tabs.show_view(project.view)
        if project.remark:
            dialogs.warn(self._window, "The result is not shown", project.remark)

    def new(self) -> None:
        def start() -> None:
            self._start_over(Session(), None)
            self._tabs.go_to("classify")

        self.when_saved_or_discarded(start)

    def open(self, path: Path) -> None:
        """The file is read first, so that a refused one costs no question and no work."""

        def take(found: _Opened) -> None:
            if stamp_of(path) != found.stamp:  # The answer was to save over this very file.
                self.open(path)
                return
            self.take(found.project, Filed.of(path, found.stamp, found.project.session))
            self._settings.add_recent(path, is_project=True)
            if found.changed and self._tabs.workbench:
                self._tabs.workbench.offer_reload(found.changed)

        self._opening.start(
            partial(_opened, path, self._settings.folders),
            lambda found: self.when_saved_or_discarded(partial(take, found)),
            self._refuse,
            f"Opening {path.name}",
        )

    def save(self, then: Then = _nothing) -> None:
        self._store.settling.emit()
        if self._last_target and status.is_being_saved(self._last_target):
            self._write(then, self._last_target)
        elif self.filed:
            self._check_and_write(self.filed, then)
        else:
            self.save_as(then)

    def save_as(self, then: Then = _nothing) -> None:
        self._store.settling.emit()
        title, endings = "Save the project, with its data inside", {ENDING[1:]: "nbgui project"}
        dialogs.ask_to_save(
            self._window, title, endings, self._name(), partial(self._write_as, then)
        )

    def when_saved_or_discarded(self, proceed: Then) -> None:
        self._store.settling.emit()
        if not self.is_at_stake:
            proceed()
            return
        question = (
            f"{quoted(self.filed.path.name)} has changes that are not saved. Save them?"
            if self.filed
            else "Your work is not saved. Save it as a project?\n\nA project is one file with "
            "all of it: a copy of the data, the runs, the model, the calculator's problem and the "
            "network."
        )
        save = partial(self.save, partial(self.when_saved_or_discarded, proceed))
        answers: dict[str, Then] = {
            "&Save" if self.filed else "&Save…": save,
            "&Don't save": proceed,
        }
        dialogs.ask(self._window, "Unsaved work", question, answers)

    def _check_and_write(self, filed: Filed, then: Then) -> None:
        write, save_as = partial(self._write, then, filed.path), partial(self.save_as, then)
        held, now = filed.table, self._store.session.analysis
        if status.has_changed(filed.path, filed.stamp):
            dialogs.ask_about_changed_file(self._window, filed.path, save_as, write)
        elif held and not held.is_in(self._store.session):
            question = (
                f"{quoted(filed.path.name)} holds the table {quoted(held.name)}, and you now have "
                f"{'another' if now else 'none'} open. Saving there drops its copy of that table."
            )
            answers = {"Save as a &new project…": save_as, "&Replace the table": write}
            dialogs.ask(self._window, "Another table", question, answers)
        else:
            write()

    def _write_as(self, then: Then, chosen: Path) -> None:
        """The dialog takes the last part of a name such as `heart v1.2` for its ending."""
        path = chosen if chosen.suffix.lower() == ENDING else chosen.with_name(chosen.name + ENDING)
        write = partial(self._write, then, path)
        if path != chosen and stamp_of(path):
            question = f"{quoted(path.name)} is there already. Replace it?"
            dialogs.ask(self._window, "Save the project", question, {"&Replace": write})
        else:
            write()

    def _write(self, then: Then, path: Path) -> None:
        from nbgui.session.project.file import save_project

        project, revision, identity = self.current(), self._store.revision, self._identity
        self._last_target = path

        def work(progress: Progress) -> "tuple[Saved, Stamp | None]":
            return save_project(project, path, progress), stamp_of(path)

        def saved(outcome: "tuple[Saved, Stamp | None]") -> None:
            (message, folders), stamp = outcome
            status.tell(self._window, message + self._on_lessons())
            self._settings.add_recent(path, is_project=True)
            self._settings.add_folders(folders)
            if identity is self._identity:
                # An earlier save under another name may end after a later one.
                if path == self._last_target:
                    self.filed = Filed.of(path, stamp, project.session)
                    self._store.mark_saved(revision)
                then()

        status.save(self._window, path, work, saved)

    def _on_lessons(self) -> str:
        files = self._tabs.learn.opened_files if self._tabs.is_built("learn") else ()
        own = names(sorted({path.name for path in files}))
        return own and f" Lessons are not inside: hand out {own} beside it."

    def _start_over(self, session: Session, filed: Filed | None, is_saved: bool = True) -> None:
        for name in ("opens", "work"):
            tasks.lane(name).cancel_all()
        if self._tabs.workbench:
            self._tabs.workbench.remember()
        self.filed, self._identity, self._last_target = filed, object(), None
        self._store.start_over(session, is_saved)

    def _name(self) -> Path:
        """To offer, with no ending."""
        now, filed = self._store.session.analysis, self.filed
        if filed and (filed.table is None or filed.table.is_in(self._store.session)):
            return filed.path.with_suffix("")
        if now is None or (path := now.table.reading.path) is None:
            plate = plate_of(now.table.reading.pasted) if now else None
            return Path(plate.file_stem if plate else "project")
        name = path.name.partition(".")[0] or "project"
        return Path(name) if is_sample(path) or not stamp_of(path) else path.with_name(name)

    def _refuse(self, refusal: Refusal) -> None:
        dialogs.warn(self._window, "Not opened", refusal.message)

    def _show_title(self) -> None:
        is_modified = self._store.is_modified
        name = self.filed.path.stem if self.filed else "Untitled" if is_modified else ""
        # Qt puts its mark in place of [*], and takes a doubled one for text.
        self._window.setWindowTitle(
            f"{name.replace('[*]', '[*][*]')}[*] – nbgui" if name else "nbgui[*]"
        )
        self._window.setWindowModified(is_modified)
