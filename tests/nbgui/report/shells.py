"""What this system's own shell makes of a command."""

import json
import os
import shlex
import subprocess
import sys

from nbgui.report.windows_shells import in_quotes
from tests.support import PATIENCE_SECONDS

ECHO = f'{in_quotes(sys.executable)} -c "import json, sys; print(json.dumps(sys.argv[1:]))"'


def arguments_in(command):
    """From the subcommand on."""
    words = printed_by(f"{ECHO} {command}") if os.name == "nt" else shlex.split(command)
    return words[words.index("evaluate") :]


def printed_by(line):
    return json.loads(subprocess.check_output(line, shell=True, timeout=PATIENCE_SECONDS))
