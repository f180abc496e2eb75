"""Does the main job with the built folder, away from the checkout and with no Python on the PATH.

python3 .ci/check_built.py [FOLDER]

It is for Linux, and is run by hand. The window is the real one, on a screen of its own.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from check_commands import TABLE, check_commands, check_predictions, check_report

# All that the program finds on its PATH.
ITS_TOOLS = ("update-desktop-database", "update-mime-database", "gio")
PACKAGES = "xvfb xdotool poppler-utils desktop-file-utils shared-mime-info libglib2.0-bin"
PATIENCE_SECONDS = 180
# Where that tab is in Predict. No key leads straight to it.
CLASSIFY_A_FILE = 530, 52


def wait(what, condition):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := condition()):
        assert time.monotonic() < deadline, f"{what} never came"
        time.sleep(0.5)
    return found


@contextmanager
def running(*command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


class Screen:
    """With no window manager, each window has to be given the focus."""

    def __init__(self, display):
        self._environment = {**os.environ, "DISPLAY": display, "LC_ALL": "C.UTF-8"}

    def _do(self, *words):
        command = ["xdotool", *words]
        return subprocess.run(command, env=self._environment, capture_output=True).stdout

    def find(self, title):
        return self._do("search", "--onlyvisible", "--name", title).split()

    def press(self, title, *keys):
        self._do("windowfocus", "--sync", wait(title, lambda: self.find(title))[0])
        time.sleep(0.5)
        self._do("key", "--delay", "300", *keys)

    def click(self, title, x, y):
        self._do("mousemove", "--window", self.find(title)[0], str(x), str(y), "click", "1")

    def summon(self, dialog, key):
        """The key does nothing until the work before it is done."""

        def has_come():
            self.press("nbgui$", key)
            time.sleep(1)
            return self.find(dialog)

        wait(dialog, has_come)

    def confirm(self, dialog):
        """The dialog that follows may have the same title."""
        (window,) = wait(dialog, lambda: self.find(dialog))
        self.press(dialog, "Return")
        wait(f"The end of {dialog}", lambda: window not in self.find(dialog))

    def name_file(self, dialog, path):
        self.press(dialog, "ctrl+a")
        self._do("type", str(path))
        self.confirm(dialog)


def check_window(program, folder, environment, screen):
    table, log = shutil.copy(folder / TABLE, folder / "flowers.csv"), folder / "log"
    with log.open("w") as out, running(program, env=environment, cwd=folder, stderr=out) as process:
        screen.summon("Open a file", "ctrl+o")
        screen.name_file("Open a file", table)
        screen.press("^Untitled", "ctrl+Return")
        screen.summon("Save a report", "ctrl+shift+s")
        screen.confirm("Save a report")
        screen.name_file("Save the report", folder / "b.pdf")
        wait("The PDF", (folder / "b.pdf").exists)
        check_report(folder / "b.pdf")
        screen.press("nbgui$", "ctrl+2")
        screen.click("nbgui$", *CLASSIFY_A_FILE)
        screen.press("nbgui$", "ctrl+o")
        screen.name_file("Choose a file to classify", table)
        screen.summon("^Export", "alt+x")
        screen.confirm("^Export")
        screen.name_file("^Export", folder / "b.csv")
        wait("The export", (folder / "b.csv").exists)
        check_predictions(folder / "b.csv")
        screen.press("nbgui$", "ctrl+3", "ctrl+4", "ctrl+5", "ctrl+1", "ctrl+s")
        screen.name_file("Save the project", folder / "my work.nbgui")
        wait("The project", lambda: screen.find("^my work"))
        screen.summon("^nbgui manual", "F1")
        loaded = Path(f"/proc/{process.pid}/maps").read_text().splitlines()
        assert not [line for line in loaded if "python" in line and str(program.parent) not in line]
        screen.press("^my work", "ctrl+q")
        assert process.wait(PATIENCE_SECONDS) == 0
    assert "Traceback" not in log.read_text(), log.read_text()
    print("The window trained, tested the rivals, predicted and made a PDF.")


def check_double_click(program, folder, environment, screen):
    subprocess.run([program, "menu", "add"], env=environment, check=True)
    subprocess.run(["gio", "open", folder / "my work.nbgui"], env=environment, check=True)
    screen.press("^my work", "ctrl+q")
    wait("The window's end", lambda: not screen.find("nbgui$"))
    subprocess.run([program, "menu", "remove"], env=environment, check=True)
    print("The system opened a project in it.")


def main(built):
    if not (built / "nbgui").is_file():
        sys.exit(f"{built} holds no nbgui. Run python3 resources/bundle/build.py first.")
    if not all(map(shutil.which, (*ITS_TOOLS, "Xvfb", "xdotool", "pdftotext"))):
        sys.exit(f"This check needs: sudo apt-get install {PACKAGES}")
    xvfb = "Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1280x800x24"
    with tempfile.TemporaryDirectory() as name, running(*xvfb, stdout=subprocess.PIPE) as server:
        folder, display = Path(name), f":{int(server.stdout.readline())}"
        program = shutil.copytree(built, folder / "Zoë's programs 数", symlinks=True) / "nbgui"
        (folder / "bin").mkdir()
        for tool in ITS_TOOLS:
            (folder / "bin" / tool).symlink_to(shutil.which(tool))
        environment = {"PATH": f"{name}/bin", "HOME": name, "DISPLAY": display, "LANG": "C.UTF-8"}
        check_commands(program, folder, environment)
        check_window(program, folder, environment, Screen(display))
        check_double_click(program, folder, environment, Screen(display))


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parents[1] / "dist" / "nbgui")
