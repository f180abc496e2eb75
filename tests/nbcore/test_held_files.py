"""Windows has files that are really held. Elsewhere its errors are acted."""

import errno
import io
import os
from contextlib import contextmanager
from pathlib import Path

import pytest

import nbcore
from nbcore import Refusal, files, held_files
from nbcore.networks.formats.files import read_network
from nbcore.storage.project.zipped import zip_reader
from nblearn.loader import read_lesson

CLOSE_IT = "is open in another program, such as Excel. Close it"


@pytest.fixture
def hold(monkeypatch):
    monkeypatch.setattr(files.time, "sleep", lambda _: None)

    @contextmanager
    def really(path):
        import _winapi

        handle = _winapi.CreateFile(
            str(path), _winapi.GENERIC_READ, 0, 0, _winapi.OPEN_EXISTING, 0, 0
        )
        try:
            yield
        finally:
            _winapi.CloseHandle(handle)

    @contextmanager
    def acted(path):
        def denying(function):
            def call(*arguments, **keywords):
                if path in arguments:
                    raise PermissionError(errno.EACCES, "Permission denied")
                return function(*arguments, **keywords)

            return call

        with monkeypatch.context() as patch:
            patch.setattr(held_files, "is_held", path.__eq__)
            for owner, name in ((Path, "open"), (Path, "replace"), (io, "FileIO")):
                patch.setattr(owner, name, denying(getattr(owner, name)))
            yield

    return really if os.name == "nt" else acted


def read_project(path):
    with zip_reader(path):
        pass


@pytest.mark.parametrize(
    ("name", "read"),
    [
        ("t.csv", nbcore.read_table),
        ("t.xlsx", nbcore.read_table),
        ("m.json", nbcore.load_model),
        ("n.bif", read_network),
        ("p.nbgui", read_project),
        ("l.toml", read_lesson),
    ],
)
def test_reading_says_to_close_it(hold, write, name, read):
    with hold(path := write("a,b\n1,2\n", name)), pytest.raises(Refusal, match=CLOSE_IT):
        read(path)


def test_saving_says_to_close_it_before_any_work(hold, write):
    path = write("old")
    with hold(path), pytest.raises(Refusal, match=CLOSE_IT), files.atomic_writer(path):
        pytest.fail("The work began.")


def test_a_file_that_is_opened_during_the_save_stays_whole(hold, write):
    holding = hold(path := write("old"))
    with pytest.raises(Refusal, match=CLOSE_IT), files.atomic_writer(path):
        holding.__enter__()
    holding.__exit__(None, None, None)
    assert [each.read_text() for each in path.parent.iterdir()] == ["old"]


@pytest.mark.parametrize("is_held_first", [True, False])
def test_a_file_that_is_held_for_a_moment_is_waited_for(hold, write, monkeypatch, is_held_first):
    holding = hold(path := write("old"))
    monkeypatch.setattr(files.time, "sleep", lambda _: holding.__exit__(None, None, None))
    if is_held_first:
        holding.__enter__()
    with files.atomic_writer(path) as stream:
        stream.write(b"new")
        if not is_held_first:
            holding.__enter__()
    assert path.read_text() == "new"


def test_a_denial_with_no_holder_blames_no_program(write):
    denied, busy = PermissionError(errno.EACCES, "Denied"), OSError(errno.EBUSY, "Busy")
    assert files.why_unread(write("x"), denied).startswith("Denied. Check that")
    assert CLOSE_IT in files.why_unread(write("x"), busy)


def test_the_command_line_says_to_close_it_and_not_to_overwrite(hold, write, cli):
    table, model = write("x,y\n" + "a,p\nb,q\n" * 9), write("{}", "model.json")
    with hold(model):
        done = cli("train", table, "--target", "y", "--output", model)
    assert (done.status, CLOSE_IT in done.err) == (2, True)
