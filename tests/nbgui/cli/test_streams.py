import errno
import io
import os
import subprocess
import sys

import pytest

from nbgui.cli.main import main
from tests.support import PATIENCE_SECONDS, ROOT

BAYES = ["bayes", "--hypothesis", "Σ日", "0.5", "0.2", "--hypothesis", "b", "0.5", "0.7"]


@pytest.mark.parametrize(("chosen", "written"), [("", "Σ日"), ("cp1252", r"\u03a3\u65e5")])
def test_redirected_output_is_utf_8_unless_the_user_chose(monkeypatch, chosen, written):
    monkeypatch.setenv("PYTHONIOENCODING", chosen)
    for name in ("stdout", "stderr"):  # As Windows opens them.
        monkeypatch.setattr(sys, name, io.TextIOWrapper(io.BytesIO(), "cp1252"))
    assert (main(BAYES), main([*BAYES, "Σ日"])) == (0, 2)
    assert all(written.encode() in each.buffer.getvalue() for each in (sys.stdout, sys.stderr))


@pytest.mark.parametrize(
    ("arguments", "closed", "status"),
    [(BAYES, "stdout", 0), (["--help"], "stdout", 0), (["bayes", "--wrong"], "stderr", 2)],
)
def test_a_closed_pipe_is_met_in_silence(arguments, closed, status):
    reader, writer = os.pipe()
    os.close(reader)
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, closed: writer}
    command = [sys.executable, "-m", "nbgui", *arguments]
    done = subprocess.run(command, **streams, cwd=ROOT, timeout=PATIENCE_SECONDS)
    os.close(writer)
    assert (done.returncode, done.stdout or b"", done.stderr or b"") == (status, b"", b"")


@pytest.mark.parametrize(("number", "status"), [(errno.EINVAL, 0), (errno.ENOSPC, 2)])
def test_windows_closed_pipe_is_no_failure_but_a_full_disk_is(
    cli, monkeypatch, tmp_path, number, status
):
    class Failing(io.TextIOWrapper):
        def write(self, text):
            raise OSError(number, os.strerror(number))

    with Failing((tmp_path / "out").open("wb"), "utf-8") as stream:
        monkeypatch.setattr(sys, "stdout", stream)
        done = cli(*BAYES)
    assert (done.status, "No space left" in done.err) == (status, bool(status))


def test_a_program_with_no_console_still_does_its_work(monkeypatch, write, tmp_path):
    monkeypatch.setattr(sys, "stdout", None)
    monkeypatch.setattr(sys, "stderr", None)
    table, model = write("x,y\n" + "a,p\nb,q\n" * 9), tmp_path / "model.json"
    assert main(["train", str(table), "--target", "y", "--output", str(model)]) == 0
    assert model.exists()
