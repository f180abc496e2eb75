"""Works the whole window at random: python -m tests.stress.monkey --actions 10000 --seed 1

The seed fixes every choice, but not how far the background work has got when it is made.
"""

import argparse
import faulthandler
import os
import shutil
import sys
import tempfile
import time
from collections import Counter, deque
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages
from random import Random

from PySide6.QtCore import QCoreApplication, QEvent, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QLineEdit, QMenu, QWidget

import nbgui
from nbgui import tasks
from nbgui.session.project.file import open_project, save_project
from nbgui.settings import Settings
from nbgui.tabs.classify.preparing.dialog import StepDialog
from nbgui.tabs.classify.rivalry import Rivalry
from nbgui.tabs.learn.course import bundled_lessons
from nbgui.window.main import MainWindow
from nbresources import SAMPLES
from tests.nbgui.session.support import differences
from tests.stress import checks, moves, routes
from tests.support import FORMATS, awkward_frame

_ODD_TABLES = {
    "empty.csv": "",
    "one-class.csv": "a,b\n1,x\n2,x\n3,x\n",
    "tiny.csv": "a;b;c\n1,5;;x\n2,5;u;y\n",
    "damaged.csv": "a,b,c\n" + "1,2,x\n3,4,y\n" * 20 + '5,"6\n7,8,9,10\n',
}
_PATIENCE_SECONDS = 1.5
_SECONDS_TO_STOP = 60


class Fault(AssertionError):
    """A check failed. The message ends with the actions that led up to it."""


class Monkey:
    def __init__(self, folder, seed):
        QCoreApplication.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
        self.random = Random(seed)
        self.tally, self.used, self.trail = Counter(), set(), deque(maxlen=15)
        self._faults = []
        self._settings, self._files = folder / "settings.json", folder / "files"
        _lay_out_files(self._files)
        self._start()

    def act(self, action=None, *, wait=False):
        """One action, at random unless it is given, and then the checks.

        Unless told to `wait`, the monkey often goes on while work is in hand.
        """
        action = action or self._pick()
        self.tally[action.__name__.strip("_")] += 1
        self.tally["(during work)"] += bool(tasks.named())
        with checks.listening(self._faults):
            try:
                self.trail.append(action())
                patience = _PATIENCE_SECONDS if self.random.random() < 0.7 else 0
                self._wait(_SECONDS_TO_STOP if wait else patience)
                if not self.window.isVisible():
                    self.tally["(closed)"] += 1
                    self.stop()
                    self._start()
                self._faults += checks.faults_on_screen(self.window)
            except Exception as error:  # PySide hands some of a handler's errors to the caller.
                sys.excepthook(type(error), error, error.__traceback__)
        if faults := list(dict.fromkeys(self._faults)):
            self._faults.clear()
            raise Fault("\n".join([*faults, "After:", *map(str, self.trail)]))

    def follow_route(self, route=None):
        """It ends early where a question comes up, or the work in hand leaves no way on."""
        file, *path = route or self.random.choice(routes.ROUTES)
        if file:
            self.window.tabs.open_path(self._files / file)
        for words in path:
            self._wait(_SECONDS_TO_STOP)
            if self._dialog() or not routes.pick(self.window, words):
                return f"find no {words}"
        return f"go to {', '.join(path)}"

    def stop(self):
        for name in tasks.LANES:
            tasks.lane(name).cancel_all()
            assert tasks.lane(name).wait(_SECONDS_TO_STOP), "Cancelled work goes on."
        self.window.hide()
        self.window.deleteLater()
        self._wait(0)

    def _start(self):
        # Unasked in every window, they would take half of the run's time.
        Rivalry.is_eager = self.random.random() < 0.2
        self.window = MainWindow(Settings(self._settings), self._settings.with_name("recovery"))
        self.window.showNormal()
        self.window.resize(1280, 700)
        self.window.activateWindow()
        self._wait(0)

    def _wait(self, seconds):
        deadline = time.monotonic() + seconds
        while True:
            QApplication.processEvents()
            QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            if time.monotonic() >= deadline or not any(tasks.lane(n).busy for n in tasks.LANES):
                return
            time.sleep(0.002)

    def _pick(self):
        if QApplication.activePopupWidget():
            return self._answer_popup
        if dialog := self._dialog():
            if isinstance(dialog, StepDialog) and self.random.random() < 0.3:
                return self._take_step
            return self._answer_file_dialog if isinstance(dialog, QFileDialog) else self._control
        if not self.window.isActiveWindow():  # No window manager gives it back after a dialog.
            self.window.activateWindow()
        is_busy = bool(tasks.named())
        weights = {
            self._control: 60,
            self._key: 6,
            self._menu: 3,
            self._open: 5,
            self._retarget: 5,
            self._prepare: 5,
            self._train: 10,
            self._switch_tab: 4,
            self.follow_route: 0.7,
            self._open_lesson: 0.5,
            self._undo: 6,
            self._save: 1.5,
            self._reopen: 1.5,
            self._crash: 0.3,
            self._cancel: 25 if is_busy else 0,
            self._close: 10 if is_busy else 0.1,
            self._remove_file: 0.2,
        }
        if self.window.tabs.current != "classify":  # These would soon lead away.
            weights |= dict.fromkeys((self._open, self._retarget, self._prepare, self._train), 1)
        return self.random.choices(list(weights), list(weights.values()))[0]

    def _dialog(self):
        shown = (each for each in self.window.findChildren(QDialog) if each.isVisible())
        return QApplication.activeModalWidget() or next(shown, None)

    def _use(self, widget, move):
        name = moves.describe(widget)
        self.used.add(name)
        return f"{name}: {move(widget, self.random)}"

    def _control(self):
        found = moves.controls(self._dialog() or self.window)
        return self._use(*self.random.choice(found))

    def _use_named(self, words):
        found = (each for each in moves.controls(self.window) if words in moves.describe(each[0]))
        return self._use(*control) if (control := next(found, None)) else f"find no {words}"

    def _key(self):
        return self._use(QApplication.focusWidget() or self.window, moves.press_key)

    def _menu(self, words=""):
        entries = moves.menu_entries(self.window.menuBar())
        fitting = [each for each in entries if words in each.text().replace("&", "")]
        return moves.trigger(self.random.choice(fitting)) if fitting else f"find no {words}"

    def _open(self):
        path = self._some_file()
        self.window.tabs.drop(path)
        return f"drop {path.name}"

    def _open_lesson(self):
        key, lesson = self.random.choice(list(bundled_lessons().items()))
        self.window.tabs.go_to("learn")
        self.window.tabs.learn.show_lesson(key, step := self.random.choice(lesson.steps).title)
        return f"open {key} at {step!r}"

    def _retarget(self):
        self.window.tabs.go_to("classify")
        return self._use_named("Target")

    def _prepare(self):
        self.window.tabs.go_to("classify")
        if bench := self.window.tabs.workbench:
            bench.pages.go_to(bench.pages.data)
        return self._use_named(self.random.choice(["'More'", "'More'", "'Step "]))

    def _take_step(self):
        self._dialog().take.click()
        return "take the step"

    def _train(self):
        return self._menu("Train and test")

    def _switch_tab(self):
        return self._use(self.window.tabs.tabBar(), moves.switch)

    def _undo(self):
        action = self.window.menus.actions[self.random.choice(["Undo", "Undo", "Redo"])]
        return "; ".join(moves.trigger(action) for _ in range(self.random.choice([1, 1, 2, 8])))

    def _save(self):
        return moves.trigger(self.window.menus.actions["Save"])

    def _reopen(self):
        """Saves the work as it stands, and opens it again. Nothing may differ."""
        path, store = self._files / "reopened.nbgui", self.window.tabs.store
        self._wait(_SECONDS_TO_STOP)
        if self._dialog():
            return "leave a question to be answered"
        project = self.window.projects.current()
        save_project(project, path)
        self.window.projects.take(open_project(path), None, is_saved=False)
        self._wait(_SECONDS_TO_STOP)
        if not ((saved := project.session.analysis) and saved.is_of_earlier_rows):
            found = differences(project.session, store.session)
            # Models that were still to be tested have been since.
            is_whole = saved and saved.standings and not saved.standings.waiting
            found = [x for x in found if is_whole or not x.startswith("standings")]
            # A test file that was gone before it could be copied is forgotten.
            is_gone = saved and (file := saved.form.testing.file_in_use) and not file.exists()
            self._faults += [x for x in found if not (is_gone and x.startswith("form's testing"))]
        return "save and reopen"

    def _crash(self):
        """The window goes without closing, and the next one offers its work back."""
        self.stop()
        for lock in self._settings.with_name("recovery").glob("*.lock"):
            lock.unlink()  # As if its process had died.
        self._start()
        self.window.recovery.offer()
        return "crash"

    def _cancel(self):
        return self._use_named("Cancel")

    def _close(self):
        self.window.close()
        return "close the window"

    def _remove_file(self):
        """It may be in use. Those that were removed earlier come back."""
        _lay_out_files(self._files)
        path = self._some_file()
        path.unlink()
        return f"remove {path.name}"

    def _some_file(self, patterns=("*",)):
        paths = {path for pattern in patterns for path in self._files.glob(pattern)}
        paths = sorted(path for path in paths if not path.name.startswith("."))
        return self.random.choice(paths) if paths else self._some_file()

    def _answer_popup(self):
        popup = QApplication.activePopupWidget()
        entries = list(moves.menu_entries(popup)) if isinstance(popup, QMenu) else []
        popup.close()
        return moves.trigger(self.random.choice(entries)) if entries else "close a popup"

    def _answer_file_dialog(self):
        """Never by its own controls, which could reach files outside the folder."""
        dialog = self._dialog()
        title = dialog.windowTitle()
        self.used.add(f"QFileDialog {title!r}")
        if self.random.random() < 0.15:
            dialog.reject()
            return f"{title}: cancel"
        patterns = self.random.choice(dialog.nameFilters()).rpartition("(")[2][:-1].split()
        if dialog.acceptMode() == QFileDialog.AcceptMode.AcceptSave:
            path = self._files / patterns[0].replace("*", f"saved-{self.random.randrange(3)}")
        else:
            path = self._some_file(patterns)
        name = dialog.findChild(QLineEdit, "fileNameEdit")
        dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
        name.setText(str(path))
        QTest.keyClick(name, Qt.Key.Key_Return)
        return f"{title}: {path.name}"


def _lay_out_files(folder):
    folder.mkdir(exist_ok=True)
    for path in (*(sample.path for sample in SAMPLES), *FORMATS.iterdir()):
        shutil.copy(path, folder)
    for name, text in _ODD_TABLES.items():
        (folder / name).write_text(text)
    (folder / "cyrillic.csv").write_text("n,town\n" + "1,Омск\n2,Тула\n" * 9, "cp1251")
    awkward_frame().to_csv(folder / "R&D.csv", index=False)


def _sorts_of_widget():
    """Every page, dialog and picture that the program has."""
    for module in walk_packages(nbgui.__path__, "nbgui."):
        if module.name.startswith(("nbgui.tabs", "nbgui.widgets", "nbgui.window")):
            own = (x for x in vars(import_module(module.name)).values() if isinstance(x, type))
            yield from (x for x in own if issubclass(x, QWidget) and x.__module__ == module.name)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--actions", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--trace", action="store_true", help="print every action")
    options = parser.parse_args()
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    faulthandler.enable()
    application = QApplication([])
    tasks.share_the_interpreter(application)
    seen, shown = Counter(), set()
    with tempfile.TemporaryDirectory() as folder:
        monkey = Monkey(Path(folder), options.seed)
        for number in range(1, options.actions + 1):
            faulthandler.dump_traceback_later(2 * _SECONDS_TO_STOP, exit=True)
            try:
                monkey.act()
            except Fault as fault:
                cause = str(fault).partition("After:")[0]
                seen[cause] += 1
                if seen[cause] == 1:
                    print(f"\nAction {number}: {fault}", flush=True)
            shown |= {type(each) for each in QApplication.allWidgets() if each.isVisible()}
            if options.trace:
                print(number, monkey.trail[-1], flush=True)
        monkey.stop()
    print(f"\n{options.actions} actions on {len(monkey.used)} different controls")
    print(", ".join(f"{name} {count}" for name, count in monkey.tally.most_common()))
    sorts = list(_sorts_of_widget())
    missed = [x.__name__ for x in sorts if not any(issubclass(each, x) for each in shown)]
    print(f"{len(missed)} of {len(sorts)} sorts of widget never showed:", ", ".join(missed))
    print(f"{seen.total()} faults, {len(seen)} different")
    return bool(seen)


if __name__ == "__main__":
    sys.exit(main())
