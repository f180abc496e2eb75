"""Keeps the session on disk as it changes, and offers back what a window that was killed left.

Each window has a folder of its own, and holds a lock beside it for as long as it lives.
"""

import json
import os
import shutil
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QDateTime, QLocale, QLockFile, QObject, QTimer
from PySide6.QtWidgets import QWidget

from nbcore.files import stamp_of
from nbcore.messages import Refusal, counted
from nbcore.progress import Progress
from nbcore.storage.project import INDEX
from nbgui import tasks
from nbgui.store import Store
from nbgui.widgets import dialogs, status
from nbgui.window.projects import Projects, Then

if TYPE_CHECKING:
    from nbcore.storage.project.folder import FolderWriter
    from nbgui.session.project.file import Project

# From a change to its writing. Further changes do not put that off.
_DELAY_MILLISECONDS = 1000
_MOST_DOUBLINGS = 6
_SECONDS_TO_STOP = 30


@dataclass(frozen=True)
class _Claim:
    """A folder that no other window will touch until it is released."""

    folder: Path
    lock: QLockFile

    @classmethod
    def on(cls, folder: Path) -> "_Claim | None":
        lock = QLockFile(f"{folder}.lock")
        lock.setStaleLockTime(0)  # Only the death of its process frees it, never its age.
        return cls(folder, lock) if lock.tryLock(0) else None

    def remove(self) -> None:
        with suppress(OSError):  # First, so that nothing half removed is ever offered.
            (self.folder / INDEX).unlink()
        shutil.rmtree(self.folder, ignore_errors=True)
        self.lock.unlock()


class Recovery(QObject):
    def __init__(self, window: QWidget, store: Store, projects: Projects, root: Path) -> None:
        super().__init__(window)
        self._window, self._store, self._projects, self._root = window, store, projects, root
        self._keeping, self._recovering = tasks.Job(self, "recovery"), tasks.Job(self, "opens")
        self._own: _Claim | None = None
        # What is on offer; and what was recovered, until that is safe in this window's own folder.
        self._offered: _Claim | None = None
        self._recovered: list[_Claim] = []
        # The revision that is on disk, if any.
        self._kept: object = None
        self._failures, self._is_closed = 0, False
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._keep)

    @property
    def is_behind(self) -> bool:
        return self._kept is not (self._store.revision if self._store.is_modified else None)

    def offer(self) -> bool:
        """Asks about the newest work that was left, and says whether there is any."""
        self._release()
        if not (claims := list(self._abandoned())):
            return False
        self._offered, *others = claims
        for each in others:
            each.lock.unlock()
        question = f"nbgui was not closed properly, and has kept {_described(claims[0].folder)}"
        question += "\n\nBring it back?"
        if others:
            windows = counted(len(others), "other window")
            question += f" For the work of {windows}, choose File ▸ Recover unsaved work next."
        answers: dict[str, Then] = {
            "&Recover": partial(self._recover, claims[0]),
            "&Discard it": self._discard,
        }
        dialogs.ask(self._window, "Recover your work", question, answers, "Not now", self._release)
        return True

    def close(self) -> None:
        """A clean exit leaves nothing behind."""
        self._is_closed = True
        self._timer.stop()
        self._keeping.cancel()
        tasks.lane("recovery").wait(_SECONDS_TO_STOP)
        self._release()
        self._let_go_of_recovered()
        if self._own:
            self._own.remove()

    def keep_soon(self) -> None:
        """To be called whenever the session changes."""
        if self.is_behind and not (self._timer.isActive() or self._is_closed):
            self._timer.start(_DELAY_MILLISECONDS)

    def _keep(self) -> None:
        if self._keeping.running or not self.is_behind:
            return  # The end of that work leads here again.
        from nbgui.session.project.file import keep_project

        revision = self._store.revision if self._store.is_modified else None
        project = self._projects.current()
        try:
            writer = self._writer
        except OSError as error:
            self._failed(Refusal(f"{self._root}: {error.strerror or error}."))
            return

        def work(progress: Progress) -> None:
            if revision:
                keep_project(project, writer, progress)
            else:
                writer.clear()

        self._keeping.start(work, lambda _: self._done(revision), self._failed)

    @cached_property
    def _writer(self) -> "FolderWriter":
        from nbcore.storage.project.folder import FolderWriter

        self._root.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._own = _Claim.on(self._root / os.urandom(8).hex())
        if self._own is None:
            raise OSError("it cannot be written")
        return FolderWriter(self._own.folder)

    def _done(self, revision: object) -> None:
        self._kept, self._failures = revision, 0
        if not self.is_behind:
            self._let_go_of_recovered()
        elif not self._timer.isActive():
            self._keep()

    def _failed(self, refusal: Refusal) -> None:
        """It is tried again, ever less often."""
        if not self._failures:
            message = "Your work cannot be kept safe from a crash, so save it often."
            status.tell(self._window, f"{message} {refusal.message}")
        self._timer.start(_DELAY_MILLISECONDS << min(self._failures, _MOST_DOUBLINGS))
        self._failures += 1

    def _abandoned(self) -> Iterator[_Claim]:
        """The newest first. Those with no whole state in them are cleared away."""
        folders = {each.with_suffix("") for each in self._root.glob("[0-9a-f]" * 16 + "*")}
        for folder in sorted(folders, key=lambda each: stamp_of(each / INDEX) or (), reverse=True):
            if claim := _Claim.on(folder):
                if stamp_of(folder / INDEX):
                    yield claim
                else:
                    claim.remove()

    def _recover(self, claim: _Claim) -> None:
        def work(progress: Progress) -> "Project":
            from nbgui.session.project.file import recover_project

            return recover_project(claim.folder, progress)

        def take(project: "Project") -> None:
            self._projects.take(project, project.filed, is_saved=False)
            self._offered = None
            self._recovered.append(claim)
            status.tell(self._window, "Your work is back. Save it, to keep it.")

        def refused(refusal: Refusal) -> None:
            answers = {"&Discard it": self._discard}
            dialogs.ask(
                self._window, "Not recovered", refusal.message, answers, "Keep it", self._release
            )

        def read(project: "Project") -> None:
            self._projects.when_saved_or_discarded(partial(take, project))

        self._recovering.start(work, read, refused, "Recovering your work")

    def _discard(self) -> None:
        if self._offered:
            self._offered.remove()
        self._offered = None

    def _release(self) -> None:
        if self._offered:
            self._offered.lock.unlock()
        self._offered = None

    def _let_go_of_recovered(self) -> None:
        while self._recovered:
            self._recovered.pop().remove()


def _described(folder: Path) -> str:
    stamp, summary = stamp_of(folder / INDEX), ""
    moment = QDateTime.fromSecsSinceEpoch(stamp.modified // 10**9 if stamp else 0)
    # Recovering will say what is wrong.
    with suppress(OSError, ValueError, LookupError, TypeError):
        summary = json.loads((folder / INDEX).read_bytes())["summary"]
    when = QLocale(QLocale.Language.English).toString(moment, "d MMMM, HH:mm")
    return f"your unsaved work as it was on {when}{summary and f': {summary}'}."
