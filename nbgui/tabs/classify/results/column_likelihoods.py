"""What the model fitted to one column: each class's distribution, and its parameters."""

from functools import partial

from PySide6.QtCore import QSize, Signal
from PySide6.QtWidgets import QWidget

from nbcore.likelihoods.profiles import Profile
from nbcore.model.trained import Trained
from nbcore.wording import columns
from nbgui import theme
from nbgui.plots.columns import caption, draw_profile
from nbgui.tasks import Job
from nbgui.widgets.buttons import button
from nbgui.widgets.grid import Grid
from nbgui.widgets.grid_model import text_columns
from nbgui.widgets.layout import across, down, panel, scrolling
from nbgui.widgets.plot import Plot
from nbgui.widgets.text import Text

_LEAST_PLOT_HEIGHT = 210
_PARAMETERS_IN_SIGHT = 4


class _GrowingPlot(Plot):
    """It asks for little, because a scroll area gives all that is asked for before it scrolls."""

    def sizeHint(self) -> QSize:
        return QSize(super().sizeHint().width(), theme.scaled(_LEAST_PLOT_HEIGHT))


class ColumnLikelihoods(QWidget):
    # Carries the name of a column of words.
    words_asked = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._profiling = Job(self, "views")
        self.plot = _GrowingPlot("column plot")
        self.caption = Text(size="caption", muted=True)
        self.fitted_on = Text(strong=True)
        self.parameters = Grid("Fitted parameters", fills=True)
        self._name = ""
        tip = "List every word with its count, and pick those to ignore"
        self.words = button("Search the words…", self._ask_for_words, tip, look="link")
        fitted = down(self.fitted_on, self.parameters, spacing=0)
        content = down((self.plot, 1), across((self.caption, 1), self.words), fitted)
        content.setContentsMargins(4, 0, 4, 0)
        self.setLayout(down(scrolling(panel(content))))

    def show_column(self, result: Trained, name: str, focus: int) -> None:
        """`focus` is the class that the page follows."""
        model, self._name = result.model, name
        self.words.setVisible(model.by_name[name].domain.is_text)
        self.fitted_on.setText(columns.parameters_title(model, name))
        rows = columns.parameter_rows(model, name)
        figures = text_columns(model.classes, [row[1:] for row in rows], left=0)
        self.parameters.show_columns(figures, len(rows), lambda row: rows[row][0])
        self.parameters.fit_height(_PARAMETERS_IN_SIGHT)
        self.plot.say("Drawing…")
        draw = partial(self._draw, name, model.classes, focus)
        self._profiling.start(lambda _: result.plot(name), draw)

    def let_go(self) -> None:
        self._profiling.cancel()
        self.plot.say("")

    def _ask_for_words(self) -> None:
        self.words_asked.emit(self._name)

    def _draw(
        self, name: str, classes: tuple[str, ...], focus: int, profile: Profile | None
    ) -> None:
        self.caption.setText(caption(profile))
        self.plot.draw(partial(draw_profile, name, profile, classes, focus=focus))
