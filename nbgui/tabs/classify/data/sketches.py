"""Has the headings' sketches made on a worker, and keeps each for as long as its column."""

from collections.abc import Iterable, Sequence
from functools import partial
from weakref import WeakKeyDictionary

from PySide6.QtCore import QObject, Signal

from nbcore.insight.looking import Look
from nbcore.insight.sketch import Sketch, sketch
from nbcore.progress import Progress
from nbcore.tables.column import Column
from nbgui.tasks import Job


class Sketches(QObject):
    arrived = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._job = Job(self, "views")
        self._kept: WeakKeyDictionary[Column, tuple[object, Sketch]] = WeakKeyDictionary()

    def of(self, column: Column) -> Sketch | None:
        """The last that was made, which may be about to be replaced."""
        kept = self._kept.get(column)
        return kept and kept[1]

    def is_current(self, look: Look) -> bool:
        kept = self._kept.get(look.column)
        return kept is not None and kept[0] == _basis(look)

    def ask_for(self, looks: Iterable[Look]) -> None:
        """Not while others are being made: `arrived` is the time to ask again."""
        if not self._job.running and (wanted := [x for x in looks if not self.is_current(x)]):
            self._job.start(partial(_sketched, wanted), partial(self._keep, wanted))

    def cancel(self) -> None:
        self._job.cancel()

    def _keep(self, looks: Sequence[Look], made: Sequence[Sketch]) -> None:
        for look, each in zip(looks, made, strict=True):
            self._kept[look.column] = _basis(look), each
        self.arrived.emit()


def _basis(look: Look) -> object:
    """All else that a sketch rests on. Its own column here would keep itself alive."""
    counting = look.counting
    weights = None if counting.weights is look.column else counting.weights
    return look.treatment, weights, look.is_target and counting.is_forced


def _sketched(looks: Sequence[Look], progress: Progress) -> list[Sketch]:
    made: list[Sketch] = []
    for look in looks:
        progress(len(made) / len(looks))
        # A copy, so that what it works out on the way is freed at once.
        made.append(sketch(Look(look.column, look.treatment, look.counting)))
    return made
