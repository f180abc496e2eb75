import json
import os
import random
import shlex
import shutil
import subprocess
import sys
import sysconfig

import pytest

import nbcore
from nbgui import codes
from nbgui.report import copyable, repeat, windows_shells
from nbgui.report.program import program
from tests.nbgui.report.shells import ECHO, printed_by
from tests.support import ON_WINE, PATIENCE_SECONDS, sample

# Wine's is a stub that does nothing.
POWERSHELL = not ON_WINE and (shutil.which("pwsh") or shutil.which("powershell"))
needs_cmd = pytest.mark.skipif(os.name != "nt", reason="needs Command Prompt")
NAME = "nbgui.exe" if os.name == "nt" else "nbgui"
BITS = [*" '\"\\-$`!%*#~;,=&|<>^(){}@:.\t\nx1é日–“”’\xa0😀", "  ", "%PATH%", "{22}", "word " * 9]


def awkward_words(count=50):
    pick = random.Random(0)
    words = ["".join(pick.choices(BITS, k=pick.choice([1, 2, 3, 14]))) for _ in range(count)]
    return ["evaluate", "C:\\a b\\", "1.50", "1kb", "--where=-x.y", "--kind", "a,b=text", *words]


def test_a_windows_line_is_plain_where_it_can_be_and_else_coded():
    plain = ["evaluate", "C:\\my data\\R&D.csv", "--target", "Größe", "--where", "a != 'b'"]
    assert windows_shells.one_line(plain) == (
        'evaluate "C:\\my data\\R&D.csv" --target Größe --where "a != \'b\'"'
    )
    assert windows_shells.one_line(['6" $x', "5%", "{22}", "a b\\"]) == (
        '"6{22} {24}x" "5{25}" "{7B}22}" "a b{5C}" --coded'
    )


def test_the_windows_command_gives_the_same_numbers(cli, write, monkeypatch):
    monkeypatch.setattr(repeat, "ON_WINDOWS", True)
    rows = sample("iris").read_text("utf-8").replace("species", "% of $")
    steps = [nbcore.Where('[% of $] != "it\'s" and [% of $] != "setosa"')]
    monkeypatch.chdir(write(rows).parent)
    result = nbcore.evaluate("table.csv", nbcore.Recipe("% of $", steps=steps))
    command = repeat.command(result, bare=True)
    assert "!= 'it''s' and [{25} of {24}] != 'setosa'\"" in command
    again = cli(*shlex.split(command)[1:], "--json").data
    assert (again["log_loss"], len(again["classes"])) == (result.log_loss, 2)


def test_in_a_pdf_no_line_for_command_prompt_is_long_or_begins_with_a_quote():
    words = awkward_words(400)
    lines = copyable.for_windows(words).splitlines()
    assert all(line.endswith("^") and line.count('"') % 2 == 0 for line in lines[:-1])
    assert all(len(line) <= copyable.LINE and line[0] not in ' "' for line in lines)
    assert all(copyable.is_plain(line) and "  " not in line for line in lines)
    split = shlex.shlex("\n".join(lines).replace("^\n", ""), posix=True)
    split.whitespace_split, split.escape, split.quotes, split.commenters = True, "", '"', ""
    assert codes.decoded(list(split)) == words


@needs_cmd
def test_command_prompt_hands_over_any_words():
    words = awkward_words(150)
    assert codes.decoded(printed_by(f"{ECHO} {windows_shells.one_line(words)}")) == words


@needs_cmd
@pytest.mark.parametrize("spell", [windows_shells.one_line, copyable.for_windows])
def test_so_does_a_batch_file(write, spell):
    words = [word.encode("oem", "replace").decode("oem") for word in awkward_words()]
    lines = f"@echo off\n{ECHO} {spell(words)}\n"
    script = write(lines.replace("\n", "\r\n"), "run.bat", "oem")
    assert codes.decoded(printed_by(f'"{script}"')) == words


@pytest.mark.skipif(not POWERSHELL, reason="needs PowerShell")
@pytest.mark.parametrize("passing", ["Legacy", "Standard"])
def test_powershell_hands_over_any_words(write, passing):
    echo = write("import json, sys; print(json.dumps(sys.argv[1:]))", "echo.py")
    lines = [
        f"$PSNativeCommandArgumentPassing = '{passing}'",
        f"& '{sys.executable}' '{echo}' {windows_shells.one_line(awkward_words(150))}",
    ]
    script = write("\n".join(lines), "run.ps1", "utf-8-sig")
    command = [POWERSHELL, "-NoProfile", "-ExecutionPolicy", "Bypass", "-File", script]
    printed = subprocess.check_output(command, timeout=PATIENCE_SECONDS)
    assert codes.decoded(json.loads(printed)) == awkward_words(150)


@pytest.fixture
def installed(tmp_path, monkeypatch):
    """An environment's nbgui, and an empty folder that is the whole PATH."""
    own, on_path = tmp_path / "env" / NAME, tmp_path / "path"
    for folder in (own.parent, on_path):
        folder.mkdir()
    own.write_text("ours")
    own.chmod(0o755)
    monkeypatch.setattr(sysconfig, "get_path", lambda _: str(own.parent))
    monkeypatch.setenv("PATH", str(on_path))
    return own, on_path


def test_the_program_goes_by_its_name_only_if_any_terminal_finds_it(installed, monkeypatch):
    own, on_path = installed
    assert program() == [str(own)]
    shutil.copy(own, on_path)
    assert program() == ["nbgui"]
    (on_path / NAME).write_text("another version")
    assert program() == [str(own)]
    monkeypatch.setenv("PATH", str(own.parent))
    assert program() == [str(own)]


def test_with_no_script_the_program_is_python_with_a_console(installed, monkeypatch):
    own, _ = installed
    own.unlink()
    monkeypatch.setattr(sys, "executable", str(own.with_stem("pythonw")))
    assert program() == [str(own.with_stem("python")), "-m", "nbgui"]


def test_in_a_built_folder_the_program_is_the_one_with_a_console(installed, monkeypatch):
    own, _ = installed
    monkeypatch.setattr(sysconfig, "get_path", lambda _: "elsewhere")
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "executable", str(own.with_stem("nbgui-window")))
    assert program() == [str(own)]


def test_the_copied_command_runs_with_no_nbgui_on_the_path(tmp_path, monkeypatch):
    result = nbcore.evaluate(sample("iris"), "species")
    monkeypatch.setenv("PATH", str(tmp_path))
    printed = subprocess.check_output(
        f"{repeat.command(result)} --json", shell=True, cwd=tmp_path, timeout=PATIENCE_SECONDS
    )
    assert json.loads(printed)["log_loss"] == result.log_loss
    assert repeat.command(result, bare=True).startswith("nbgui evaluate iris.csv ")
