"""How long a lesson or the calculator takes to follow each slider, until it is painted."""

import os
import statistics
import tempfile
import time
from pathlib import Path

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PySide6.QtWidgets import QApplication, QSlider

from nbgui import tasks, theme
from nbgui.settings import Settings
from nbgui.store import Store
from nbgui.tabs.calculator.tab import CalculatorTab
from nbgui.tabs.learn.course import bundled_lessons
from nbgui.tabs.learn.tab import LearnTab

GOAL_MS = 16
MOVES = 9


def median_ms(act):
    times = []
    for move in range(MOVES):
        start = time.perf_counter()
        act(move)
        times.append(1000 * (time.perf_counter() - start))
    return statistics.median(times)


def settle():
    """A change of text asks for a layout, and the layout for a paint."""
    for _ in range(3):
        QApplication.processEvents()


def slider_ms(slider):
    """Each move is to another stop, over the middle half of the slider."""
    low, count = slider.maximum() // 4, max(slider.maximum() // 2, 2)

    def move(number):
        slider.setValue(low + number % count)
        settle()

    return median_ms(move)


def matplotlib_ms():
    canvas = FigureCanvasAgg(Figure(figsize=(7, 4), dpi=100))
    (line,) = canvas.figure.subplots().plot(range(60))

    def move(number):
        line.set_ydata([(at * number) % 60 for at in range(60)])
        canvas.draw()

    return median_ms(move)


def lesson_times(tab, key):
    tab.show_lesson(key)
    view = tab.lesson.view
    for at, step in enumerate(tab.lesson.lesson.steps):
        tab.lesson.go_to(at)
        tasks.lane("views").wait(60)
        settle()
        if step.question:  # With the solution out, there is the most to redraw.
            view.question.solution_button.click()
        settle()
        for slider in view.parts.findChildren(QSlider):
            if slider.isVisible():
                yield slider_ms(slider), f"{key}, step {at + 1}"
        view.reset_button.click()


def calculator_times(settings):
    """Under each picture of each example."""
    tab = CalculatorTab(Store(), settings)
    tab.resize(1270, 630)
    tab.show()
    bar = tab.results.gallery.bar
    for example in tab.examples_button.menu().actions():
        for at in range(bar.count()):
            example.trigger()
            if bar.isTabVisible(at):
                bar.setCurrentIndex(at)
                settle()
                for slider in filter(QSlider.isVisible, tab.findChildren(QSlider)):
                    yield slider_ms(slider), f"{example.text()}, {bar.tabText(at)}"
    tab.close()


def run() -> list[tuple[str, str, str, bool]]:
    QApplication.instance() or QApplication([])
    theme.apply("light")
    with tempfile.TemporaryDirectory() as folder:
        settings = Settings(Path(folder) / "settings.json")
        tab = LearnTab(settings)
        tasks.share_the_interpreter(tab)
        tab.resize(1270, 630)
        tab.show()
        times = [each for key in bundled_lessons() for each in lesson_times(tab, key)]
        calculator, picture = max(calculator_times(settings))
        tab.close()
    (slowest, where), typical = max(times), statistics.median(ms for ms, _ in times)
    peer, goal = matplotlib_ms(), f"≤ {GOAL_MS} ms"
    return [
        (
            f"Lesson redraw, median of {len(times)} sliders",
            f"{typical:.1f} ms",
            goal,
            typical <= GOAL_MS,
        ),
        (f"Lesson redraw, slowest slider ({where})", f"{slowest:.1f} ms", goal, slowest <= GOAL_MS),
        (
            f"Calculator redraw, slowest ({picture})",
            f"{calculator:.1f} ms",
            goal,
            calculator <= GOAL_MS,
        ),
        (
            f"Slowest lesson redraw over a matplotlib redraw ({peer:.0f} ms)",
            f"{slowest / peer:.2f}×",
            "< 1×",
            slowest < peer,
        ),
    ]
