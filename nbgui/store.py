"""Holds the session and its history, and tells the views when it changes."""

import math
import time
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeVar

from PySide6.QtCore import QObject, Signal

from nbgui.session.history import History, Step
from nbgui.session.session import Session

if TYPE_CHECKING:
    from nbgui.session.analysis import Analysis
    from nbgui.session.form import Form

_Part = TypeVar("_Part")
# Typing or sliding is one step until it pauses for this long.
_PAUSE_SECONDS = 5


class Store(QObject):
    """A view keeps no work of its own: it puts a new value here, and shows what it is told."""

    changed = Signal()
    # The session is about to be stored, or left: whatever is half typed should go in.
    settling = Signal()
    # Undo, Redo or another project is about to replace it, so remarks on it should go.
    leaving = Signal()

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.history = History.of(Session())
        self._saved: object = self.revision
        self._last_change = -math.inf

    @property
    def session(self) -> Session:
        return self.history.now.session

    @property
    def revision(self) -> object:
        return self.history.now.revision

    @property
    def is_modified(self) -> bool:
        return self.revision is not self._saved

    @property
    def analysis(self) -> "Analysis":
        """For the views that can be used only while a table is open."""
        assert self.session.analysis
        return self.session.analysis

    @property
    def form(self) -> "Form":
        return self.analysis.form

    def change(self, name: str, merge: bool = False, **parts: Any) -> None:
        """A step that Undo calls by `name`. With `merge`, a run of one name is one step."""
        step = Step(self.session.with_parts(**parts), name, next(iter(parts)))
        merge = merge and time.monotonic() < self._last_change + _PAUSE_SECONDS
        self._last_change = time.monotonic()
        self._take(self.history.with_step(step, merge))

    def fill_in(self, form: "Form | None" = None, **choices: Any) -> None:
        """Takes a new form, or changes some of the present one's fields."""
        from nbgui.session.form_edits import edit_between  # Late, since it needs pandas.

        if (form := replace(form or self.form, **choices)) != self.form:
            self.change(*edit_between(self.form, form), analysis=self.analysis.with_form(form))

    def derive(self, **parts: Any) -> None:
        """What follows from the work, or is only a look at it: no change to undo or to save."""
        step = replace(self.history.now, session=self.session.with_parts(**parts))
        self._take(self.history.with_now(step))

    def amend(self, change: Callable[[Session], Session]) -> None:
        """Changes every step, for what is no step of its own, such as that a file was written."""
        self._take(self.history.amended(change))

    def undo(self) -> None:
        if self.history.to_undo:
            self._travel(History.undone)

    def redo(self) -> None:
        if self.history.to_redo:
            self._travel(History.redone)

    def start_over(self, session: Session, is_saved: bool = True) -> None:
        """With no way back."""
        history = History.of(session)
        self._saved = history.now.revision if is_saved else None
        self._travel(lambda _: history)

    def mark_saved(self, revision: object) -> None:
        self._saved, self._last_change = revision, -math.inf
        self.changed.emit()

    def watch(
        self,
        pick: Callable[[Session], _Part | None],
        show: Callable[[_Part], object],
        key: Callable[[_Part], object] = lambda part: part,
    ) -> None:
        """Calls `show` with a part whenever it comes to be there, or its `key` changes."""
        shown = nothing = object()

        def catch_up() -> None:
            nonlocal shown
            if (part := pick(self.session)) is None:
                shown = nothing
            elif (now := key(part)) != shown:
                shown = now
                show(part)

        self.changed.connect(catch_up)
        catch_up()

    def watch_analysis(
        self, key: "Callable[[Analysis], object]", show: "Callable[[Analysis], object]"
    ) -> None:
        self.watch(lambda session: session.analysis, show, key)

    def watch_session(self, key: Callable[[Session], object], show: Callable[[], object]) -> None:
        self.watch(lambda session: session, lambda _: show(), key)

    def _travel(self, go: Callable[[History], History]) -> None:
        self.leaving.emit()
        self._last_change = -math.inf
        self._take(go(self.history))

    def _take(self, history: History) -> None:
        self.history = history
        self.changed.emit()
