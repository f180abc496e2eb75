"""Holds the session, and tells the views when it changes."""

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeVar

from PySide6.QtCore import QObject, Signal

from nbgui.session.session import Session

if TYPE_CHECKING:
    from nbgui.session.analysis import Analysis
    from nbgui.session.form import Form

_Part = TypeVar("_Part")


class Store(QObject):
    """A view keeps no work of its own: it puts a new value here, and shows what it is told."""

    changed = Signal()
    session = Session()

    @property
    def analysis(self) -> "Analysis":
        """For the views that can be used only while a table is open."""
        assert self.session.analysis
        return self.session.analysis

    @property
    def form(self) -> "Form":
        return self.analysis.form

    def update(self, **parts: Any) -> None:
        self.session = replace(self.session, **parts)
        self.changed.emit()

    def fill_in(self, form: "Form | None" = None, **choices: Any) -> None:
        """Takes a new form, or changes some of the present one's fields."""
        self.update(analysis=self.analysis.with_form(replace(form or self.form, **choices)))

    def watch(
        self,
        pick: Callable[[Session], _Part | None],
        show: Callable[[_Part], object],
        key: Callable[[_Part], object] = lambda part: part,
    ) -> None:
        """Calls `show` with a part once there is one, and again whenever its `key` changes."""
        shown: object = object()

        def catch_up() -> None:
            nonlocal shown
            if (part := pick(self.session)) is not None and (now := key(part)) != shown:
                shown = now
                show(part)

        self.changed.connect(catch_up)
        catch_up()

    def watch_analysis(
        self, key: "Callable[[Analysis], object]", show: "Callable[[Analysis], object]"
    ) -> None:
        self.watch(lambda session: session.analysis, show, key)
