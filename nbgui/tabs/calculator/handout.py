"""Hands a problem out: as a project that opens unanswered, or on paper with or without its key."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QPushButton, QWidget

from nbcore.bayes.styles import Style
from nbcore.progress import Progress
from nbgui.report.pdf import write_pdf
from nbgui.session.problem import Problem
from nbgui.session.session import Session
from nbgui.widgets import dialogs, status
from nbgui.widgets.buttons import button, with_menu

Current = Callable[[], tuple[Problem, Style]]


def handout_button(owner: QWidget, current: Current) -> QPushButton:
    made = button("Han&d out", tip="Save this problem, with or without its answer")
    menu = with_menu(made, arrow=False)

    def ask(title: str, endings: dict[str, str], write: Callable[..., object]) -> None:
        problem, style = current()
        name = " ".join(re.findall(r"[\w'-]+", problem.posed.title))[:60] or "problem"

        def save(path: Path) -> None:
            status.save(owner, path, partial(write, problem, style, path))

        dialogs.ask_to_save(owner, title, endings, Path(name), save)

    for text, endings, write in (
        (
            "As a PDF of the question, without the answer",
            {"pdf": "PDF"},
            partial(_write_pdf, has_key=False),
        ),
        (
            "As a PDF with the working and the answer",
            {"pdf": "PDF"},
            partial(_write_pdf, has_key=True),
        ),
        ("As a project, with the answer held back", {"nbgui": "nbgui project"}, _write_project),
    ):
        menu.addAction(f"{text}…", partial(ask, "Hand out the problem", endings, write))
    return made


def _write_pdf(
    problem: Problem, style: Style, path: Path, progress: Progress, *, has_key: bool
) -> None:
    from nbgui.report.handout import handout  # Late, since it needs matplotlib and pandas.

    page = handout(problem.posed, problem.solve(progress), style, has_key=has_key)
    write_pdf(page, path, progress)


def _write_project(problem: Problem, style: Style, path: Path, progress: Progress) -> None:
    """It holds this problem alone, and none of the window's tables or other work."""
    from nbgui.session.project.file import Project, save_project

    alone = Project(Session(problem=problem.handed_out()), {"tab": "calculator"})
    save_project(alone, path, progress)
