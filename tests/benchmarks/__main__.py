"""`python -m tests.benchmarks [NAME ...]` runs the benchmarks, and prints a Markdown table."""

import subprocess
import sys
from importlib import import_module

from tests.benchmarks.timing import print_rows

NAMES = (
    "start",
    "reading",
    "model",
    "accuracy",
    "unseen",
    "tuning",
    "verdicts",
    "words",
    "window",
    "profiles",
    "preparing",
    "deciding",
    "rivals",
    "selection",
    "exporting",
    "report",
    "projects",
    "lesson_panels",
    "networks",
)

if len(sys.argv) == 2:
    print_rows(import_module(f"tests.benchmarks.{sys.argv[1]}").run())
else:
    print("| What | Measured | Goal |\n|---|---|---|", flush=True)
    # Each in a process of its own, so that none inherits another's memory or settings.
    for name in sys.argv[1:] or NAMES:
        subprocess.run([sys.executable, "-m", "tests.benchmarks", name], check=True)
