import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from nbcore import Refusal, load_model
from nbcore.files import atomic_writer
from nbcore.networks.formats.files import read_network
from nbgui.settings import Settings
from nbresources.networks import BURGLARY
from tests.support import ROOT, sample

on_posix = pytest.mark.skipif(os.name != "posix", reason="needs fork, links and file modes")


@pytest.fixture(scope="module")
def outcomes(tmp_path_factory):
    command = [sys.executable, "-m", "tests.stress.mishaps", tmp_path_factory.mktemp("mishaps")]
    printed = subprocess.check_output(command, cwd=ROOT)
    return json.loads(printed)


@on_posix
def test_with_no_mishap_every_file_is_replaced(outcomes):
    expected = {"outcome": "returned", "is_whole": False, "files": 1}
    assert list(outcomes["no_mishap"].values()) == [expected] * 10


@on_posix
@pytest.mark.parametrize("mishap", ["full_disk", "locked_folder", "removed_draft"])
def test_a_failed_save_is_refused_and_leaves_the_earlier_file_alone(outcomes, mishap):
    for name, found in outcomes[mishap].items():
        outcome = "returned" if name == "settings.json" else "refused"
        assert found == {"outcome": outcome, "is_whole": True, "files": 1}, name


@on_posix
def test_a_kill_during_a_save_leaves_the_earlier_file_whole(outcomes):
    for name, found in outcomes["kill"].items():
        assert (found["outcome"], found["is_whole"]) == ("killed", True), name
        assert found["files"] == 1 or sys.platform != "linux", name


@pytest.mark.parametrize("has_nameless_files", [True, False])
def test_a_save_clears_away_the_drafts_of_killed_ones(write, monkeypatch, has_nameless_files):
    if not has_nameless_files:
        monkeypatch.delattr(os, "O_TMPFILE", raising=False)
    names = ".0123456789abcdef.part", ".fedcba9876543210.part", ".mine.part"
    abandoned, growing, users = (write("draft", name) for name in names)
    for path in (abandoned, users):
        os.utime(path, (0, 0))
    with atomic_writer(saved := users.with_name("saved.csv")) as stream:
        stream.write(b"new")
    assert set(saved.parent.iterdir()) == {growing, users, saved}


def test_a_read_only_file_is_not_replaced(write):
    (path := write("old")).chmod(0o444)
    with pytest.raises(Refusal, match="is read-only"), atomic_writer(path):
        pass
    assert path.read_text() == "old"


@on_posix
def test_a_save_goes_through_a_link_and_keeps_the_file_private(write, tmp_path):
    real, link = write("old"), tmp_path / "link.csv"
    real.chmod(0o600)
    link.symlink_to(real)
    with atomic_writer(link) as stream:
        stream.write(b"new")
    assert link.is_symlink()
    assert (real.read_text(), real.stat().st_mode & 0o777) == ("new", 0o600)


@on_posix
def test_what_is_no_ordinary_file_is_not_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(Refusal, match="not an ordinary file"), atomic_writer(tmp_path / "pipe"):
        pass
    assert (tmp_path / "pipe").is_fifo()


@pytest.mark.parametrize("spoil", [Path.unlink, lambda path: path.write_text("{")])
def test_settings_that_are_spoiled_while_in_use_are_written_whole_again(tmp_path, spoil):
    path = tmp_path / "settings.json"
    settings = Settings(path)
    settings.set("learn", {"lesson": "03"})
    spoil(path)
    settings.set("theme", "dark")
    assert Settings(path).get("learn", {}) == {"lesson": "03"}


def test_damaged_settings_are_set_aside_and_not_written_over(write):
    damaged = '{"version": 1, "learn": {"lesson": "03"},}'
    path = write(damaged, "settings.json")
    Settings(path).set("theme", "dark")
    assert Settings(path).get("theme", "") == "dark"
    assert path.with_name("settings.damaged.json").read_text() == damaged


def test_a_table_that_is_removed_while_open_still_trains_and_saves(app, write, tmp_path):
    path = write(sample("iris").read_text())
    app.drop(path)
    path.unlink()
    app.train()
    app.menu("Reload the table")
    assert "table.csv" in app.window.tabs.classify.error.label.text()
    app.choose("Export", "Save model…")
    app.answer_file_dialog(tmp_path / "kept.json")
    assert load_model(tmp_path / "kept.json").rows_trained == 150


def test_a_file_that_is_removed_once_classified_is_still_exported(app, write, tmp_path):
    app.train(sample("iris"))
    app.tab("Predict")
    path = write(sample("iris").read_text())
    app.drop(path)
    path.unlink()
    app.click("Export…")
    app.click("Export…")
    app.answer_file_dialog(tmp_path / "kept.csv")
    assert len((tmp_path / "kept.csv").read_text().splitlines()) == 151


def test_a_network_that_is_removed_while_open_is_saved_again(app, write):
    path = write(BURGLARY.path.read_bytes(), "network.xmlbif")
    app.drop(path)
    path.unlink()
    app.click("Save")
    assert len(read_network(path)[0]) == 5
