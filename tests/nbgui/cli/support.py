import os
import subprocess
import sys

from tests.support import sample

IRIS = [sample("iris"), "--target", "species"]

PICNICS = [sample("picnics"), "--target", "picnic"]


def python(*arguments, **environment):
    shown = {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}
    environment = {**{k: v for k, v in os.environ.items() if k not in shown}, **environment}
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(
        command, env=environment, capture_output=True, encoding="utf-8", check=False
    )
