"""Saves each sort of file over an earlier one, during each sort of mishap.

Every save runs in a forked process of its own. The outcomes are printed as JSON.
"""

import errno
import json
import os
import resource
import signal
import sys
import tempfile
from functools import partial
from pathlib import Path

import xlsxwriter  # noqa: F401 (once, and not in each process)

import nbcore
from nbcore.networks.formats.files import save_network
from nbcore.networks.sampled import SampledRows
from nbcore.networks.sampling import sample_rows
from nbgui.report import pdf
from nbgui.report import save as report
from nbgui.session.brief import Brief
from nbgui.session.project.file import Project, save_project
from nbgui.settings import Settings
from tests.nbcore.networks.support import sample_network
from tests.nbgui.session.support import trained_session
from tests.support import sample

_ROOM_BYTES = 100
_OUTCOMES = {0: "returned", 2: "refused", -signal.SIGXFSZ: "killed"}


def no_mishap():
    pass


def full_disk():
    resource.setrlimit(resource.RLIMIT_FSIZE, (_ROOM_BYTES, _ROOM_BYTES))


def kill():
    """The system ends the process in the middle of its write."""
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
    full_disk()


def locked_folder():
    """Refused at the call, since a folder's permissions do not stop root."""

    def refuse(event, details):
        if event == "open" and details[2] & (os.O_WRONLY | os.O_RDWR):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))

    sys.addaudithook(refuse)


def removed_draft():
    sys.addaudithook(lambda event, details: event == "os.rename" and Path(details[0]).unlink())


def _savers():
    table, network = nbcore.read_table(sample("iris")), sample_network("burglary")
    result = nbcore.evaluate(table, table.names[-1])
    export = partial(nbcore.export, nbcore.predict(result.model, table))
    # The page's plots are slow, and are drawn before any file is touched.
    report.report_page = lambda *_: "<p>A report.</p>" * _ROOM_BYTES
    # Likewise the PDF, whose process could not start as the user who is locked out.
    pdf.as_pdf = lambda *_: b"%PDF" * _ROOM_BYTES
    return {
        "model.json": partial(nbcore.save_model, result.model),
        "project.nbgui": partial(save_project, Project(trained_session(sample("iris")))),
        "export.csv": export,
        "export.xlsx": export,
        "report.html": partial(report.save_report, result, brief=Brief(sections=("method",))),
        "network.bif": partial(save_network, network),
        "network.xmlbif": partial(save_network, network),
        "rows.csv": SampledRows(network, sample_rows(network, 100, 0)).save,
        "worksheet.pdf": partial(pdf.write_pdf, "<h1>A worksheet</h1>"),
        "settings.json": lambda path: Settings(path).set("recent", ["x" * _ROOM_BYTES]),
    }


def _attempt(save, path, mishap):
    if child := os.fork():
        return _OUTCOMES.get(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), "crashed")
    status = 1
    try:
        mishap()
        save(path)
        status = 0
    except nbcore.Refusal:
        status = 2
    except Exception:
        sys.excepthook(*sys.exc_info())
    finally:
        os._exit(status)


def main(root):
    earlier, outcomes = b'{"version": 1, "theme": "dark"}', {}
    tempfile.tempdir = str(root)
    for name, save in _savers().items():
        for mishap in (no_mishap, full_disk, locked_folder, removed_draft, kill):
            path = Path(tempfile.mkdtemp()) / name
            path.write_bytes(earlier)
            outcomes.setdefault(mishap.__name__, {})[name] = {
                "outcome": _attempt(save, path, mishap),
                "is_whole": path.read_bytes() == earlier,
                "files": len(list(path.parent.iterdir())),
            }
    print(json.dumps(outcomes))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
