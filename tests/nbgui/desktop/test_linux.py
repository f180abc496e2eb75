"""The system's own tools read what is written."""

import os
import shutil
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="this is Linux's menu")
TOOLS = ("gio", "desktop-file-validate", "update-desktop-database", "update-mime-database")
needs_tools = pytest.mark.skipif(not all(map(shutil.which, TOOLS)), reason=f"it needs {TOOLS}")
TYPE = "application/x-nbgui-project"


def said(*command):
    environment = {**os.environ, "LC_ALL": "C.UTF-8"}
    done = subprocess.run(command, capture_output=True, text=True, check=True, env=environment)
    return done.stdout + done.stderr


@needs_tools
@pytest.mark.parametrize("folder", ["plain", "Données 数 & 'a' \"b\" $HOME `c` \\d", "100%f a=b"])
def test_a_double_click_starts_this_copy_with_the_project(cli, home, program, write, folder):
    arguments, project = program(folder), write(b"PK\x03\x04", "Zoë's 100% $1.nbgui")
    assert cli("menu", "add", "--json").data["in_menu"] is True
    entry = home / ".local/share/applications/nbgui.desktop"
    assert said("desktop-file-validate", entry) == ""
    assert "Terminal=false" in entry.read_text("utf-8")
    assert (home / ".local/share/icons/hicolor/scalable/apps/nbgui.svg").is_file()
    assert TYPE in said("gio", "info", "-a", "standard::content-type", project)
    assert said("gio", "mime", TYPE).partition("\n")[0].endswith(": nbgui.desktop")
    said("gio", "launch", entry, project)
    assert arguments() == ["-P", "-m", "nbgui", str(project)]


@needs_tools
def test_removing_leaves_no_trace_and_spares_other_programs(cli, home):
    cli("menu", "add")
    other = home / ".local/share/applications/other.desktop"
    other.write_text("[Desktop Entry]\nType=Application\nName=Other\nExec=true\n")
    assert "no longer" in cli("menu", "remove").out
    files = [path for path in home.rglob("*") if path.is_file()]
    assert other in files
    assert [each for each in files if "nbgui" in each.name or b"nbgui" in each.read_bytes()] == []
    assert "was not in" in cli("menu", "remove").out


def test_without_the_tools_it_says_what_is_lacking(cli, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", "")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    assert "install the packages shared-mime-info" in cli("menu", "add").out
    assert (tmp_path / "data/applications/nbgui.desktop").is_file()


def test_the_built_program_is_started_by_itself(cli, home, program, monkeypatch):
    program("built")
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    cli("menu", "add")
    entry = (home / ".local/share/applications/nbgui.desktop").read_text("utf-8")
    assert f"\nExec={sys.executable} %f\n" in entry


def test_a_folder_that_cannot_be_written_is_named(cli, home):
    (home / ".local").write_text("")
    done = cli("menu", "add")
    assert done.status == 2
    assert f"Check that you may change {home / '.local'}" in done.err


def test_a_path_that_is_not_utf_8_is_refused(cli, home, program):
    program(os.fsdecode(b"caf\xe9"))
    assert "Move nbgui to another folder" in cli("menu", "add").err
    assert list(home.iterdir()) == []
