"""In a scratch folder and under a scratch key, so that the user's own entry stays as it is."""

import ctypes
import sys
from pathlib import Path
from uuid import uuid4

import pytest

winreg = pytest.importorskip("winreg", reason="this is Windows' menu")


@pytest.fixture
def classes(monkeypatch, home):
    """Gives what reads a key under Classes."""
    from nbgui.desktop import windows

    name = rf"Software\nbgui-test-{uuid4()}"
    with winreg.CreateKey(winreg.HKEY_CURRENT_USER, name) as root, monkeypatch.context() as patch:
        patch.setattr(windows, "_USER", root)
        patch.setattr(windows, "_shortcut", lambda: home / "nbgui.lnk")
        yield lambda key: winreg.QueryValue(root, rf"Software\Classes\{key}")
    windows._delete(name)


def words_of(line):
    split, count = ctypes.windll.shell32.CommandLineToArgvW, ctypes.c_int()
    split.restype = ctypes.POINTER(ctypes.c_wchar_p)
    return split(line, ctypes.byref(count))[: count.value]


@pytest.mark.parametrize(
    ("is_built", "name", "words"),
    [(False, "pythonw.exe", ["-P", "-m", "nbgui"]), (True, "nbgui-window.exe", [])],
)
def test_the_entry_starts_the_program_with_no_console(
    cli, classes, home, monkeypatch, is_built, name, words
):
    program = home / "数 & Σ" / name
    program.parent.mkdir()
    program.write_bytes(b"")
    monkeypatch.setattr(sys, "executable", str(program.with_name("console.exe")))
    monkeypatch.setattr(sys, "frozen", is_built, raising=False)
    assert cli("menu", "add", "--json").data["in_menu"] is True
    kind = classes(".nbgui")
    assert words_of(classes(rf"{kind}\shell\open\command")) == [str(program), *words, "%1"]
    icon = classes(rf"{kind}\DefaultIcon").removesuffix(",0")
    assert Path(icon).read_bytes().startswith(b"\0\0\1\0")
    shortcut = (home / "nbgui.lnk").read_bytes()
    assert all(text.encode("utf-16-le") in shortcut for text in (icon, " ".join(words)))
    assert "no longer" in cli("menu", "remove").out
    assert not (home / "nbgui.lnk").exists()
    for key in (".nbgui", kind):
        with pytest.raises(FileNotFoundError):
            classes(key)
