"""Tries each limit from both sides, under caps: python -m tests.stress.limits [WORD]

Each attempt is a forked process. Its time and memory include making the input.
"""

import argparse
import os
import resource
import signal
import sys
import tempfile
import time

from nbcore import Refusal
from tests.stress.limit_cases import LIMITS

_OUTCOMES = {0: "passed", 2: "refused", 3: "no memory", -signal.SIGALRM: "too slow"}


def _attempt(attempt, size, folder, caps, report):
    status = 1
    try:
        os.chdir(folder)
        resource.setrlimit(resource.RLIMIT_AS, (caps.gigabytes * 10**9,) * 2)
        signal.alarm(caps.seconds)
        attempt(size)
        status = 0
    except Refusal as refusal:
        os.write(report, refusal.message[:300].encode())
        status = 2
    except MemoryError:
        status = 3
    except Exception:
        sys.excepthook(*sys.exc_info())
    finally:
        os._exit(status)


def measure(attempt, size, caps):
    """The outcome, the seconds, the most megabytes in use, and what a refusal said."""
    (listening, report), start = os.pipe(), time.monotonic()
    with tempfile.TemporaryDirectory() as folder:
        if not (child := os.fork()):
            _attempt(attempt, size, folder, caps, report)
        os.close(report)
        _, status, usage = os.wait4(child, 0)
    with os.fdopen(listening) as said:
        outcome = _OUTCOMES.get(os.waitstatus_to_exitcode(status), "crashed")
        return outcome, time.monotonic() - start, usage.ru_maxrss / 1000, said.read()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("word", nargs="?", default="", help="only the limits with this in the name")
    parser.add_argument("--gigabytes", type=int, default=8)
    parser.add_argument("--seconds", type=int, default=180)
    options = parser.parse_args()
    surprises = 0
    print(f"{'Limit':48}{'Size':>14}  {'Outcome':10}{'s':>6}{'MB':>6}", flush=True)
    for name, (attempt, within, past) in LIMITS.items():
        for size, expected in ((within, "passed"), (past, "refused")):
            if size is None or options.word not in name:
                continue
            outcome, seconds, megabytes, said = measure(attempt, size, options)
            surprises += outcome != expected
            shown = outcome if outcome == expected else outcome.upper()
            figures = f"{size:14,}  {shown:10}{seconds:6.1f}{megabytes:6.0f}"
            print(f"{name:48}{figures}  {said}", flush=True)
    print(f"{surprises} not as stated")
    return bool(surprises)


if __name__ == "__main__":
    sys.exit(main())
