"""The launcher is only files, so any system with a shell can write it and run it."""

import plistlib
import subprocess
import sys

import pytest
from PIL import Image

from nbgui.desktop import macos, system_menu

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the launcher needs a shell")


@pytest.fixture
def application(monkeypatch, home):
    monkeypatch.setattr(system_menu, "system", macos)
    monkeypatch.setattr(macos, "run_tool", lambda *_: True)
    return home / "Applications" / "nbgui.app"


def test_the_launcher_starts_this_copy_and_claims_projects(cli, application, program):
    arguments = program("Données & 'a' \"b\" $HOME")
    assert cli("menu", "add", "--json").data["in_menu"] is True
    info = plistlib.loads((application / "Contents/Info.plist").read_bytes())
    subprocess.run([application / "Contents/MacOS" / info["CFBundleExecutable"]], check=True)
    assert arguments() == ["-P", "-m", "nbgui"]
    with Image.open(application / "Contents/Resources" / info["CFBundleIconFile"]) as icon:
        assert icon.format == "ICNS"
    (document,), (declared,) = info["CFBundleDocumentTypes"], info["UTExportedTypeDeclarations"]
    assert document["LSItemContentTypes"] == [declared["UTTypeIdentifier"]]
    assert declared["UTTypeTagSpecification"]["public.filename-extension"] == ["nbgui"]
    cli("menu", "remove")
    assert not application.exists()


def test_a_built_application_in_its_place_is_left_alone(cli, application):
    built = application / "Contents/MacOS/nbgui"
    built.parent.mkdir(parents=True)
    built.write_text("")
    assert "another copy of nbgui" in cli("menu", "add").err
    cli("menu", "remove")
    assert [path for path in application.rglob("*") if path.is_file()] == [built]
