"""An HTML page becomes a PDF, in a process of its own.

Qt's layout cannot run on a worker thread. It takes Qt's locks while it holds Python's, the GUI
thread takes them in the other order as it deletes a widget, and the window would hang for good.
"""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

from nbcore.files import atomic_writer
from nbcore.messages import Refusal, quoted
from nbcore.progress import Progress, unwatched


def write_pdf(page: str, path: Path, progress: Progress = unwatched) -> None:
    if path.suffix.lower() != ".pdf":
        raise Refusal(f"A PDF's name ends in .pdf, but this is {quoted(path.name)}. Add that.")
    content = as_pdf(page, progress)
    with atomic_writer(path) as stream:
        stream.write(content)


def as_pdf(page: str, progress: Progress = unwatched) -> bytes:
    """The page's content starts with a heading, and any heading may ask for a page break."""
    # -P keeps the user's own folder off the import path. The built program takes these same words.
    command = [sys.executable, "-P", "-m", "nbgui.report.typesetter"]
    pipe = subprocess.PIPE
    with (
        subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe) as child,
        ThreadPoolExecutor(1) as pool,
    ):
        exchange = pool.submit(child.communicate, page.encode(errors="replace"))
        try:
            while not wait([exchange], timeout=0.1).done:
                progress(0.5)
        finally:
            child.kill()
    pdf, complaint = exchange.result()
    if child.returncode:
        cause = complaint.decode(errors="replace").strip().rpartition("\n")[2]
        raise Refusal(
            f"Qt could not make the PDF ({cause or 'it gave no reason'}). "
            "Install the system libraries that the README names."
        )
    return pdf
