import json
from types import SimpleNamespace

import pytest

from nbgui.cli.main import main


@pytest.fixture
def cli(capsys):
    """Runs a command line. The outcome has status, out, err and, with --json, data."""

    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        data = (
            json.loads(out, parse_constant=pytest.fail) if "--json" in arguments and out else None
        )
        return SimpleNamespace(status=status, out=out, err=err, data=data)

    return run
