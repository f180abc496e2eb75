"""Fits the rivals in this process, or in one of their own.

There they hold no lock of the caller's, give their memory back, and can be stopped at once.
"""

import json
import os
import subprocess
import sys
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from functools import partial
from tempfile import TemporaryFile
from typing import IO, Any

import numpy as np

from nbcore.arrays import Floats
from nbcore.evaluation.yardsticks.task import Cells, Solver, Task
from nbcore.messages import Refusal
from nbcore.progress import Progress

_POLL_SECONDS = 0.02
_NICENESS = 5
Workshop = Callable[[Cells], Solver]


@contextmanager
def here() -> Iterator[Workshop]:
    from nbcore.evaluation.yardsticks.fitting import solve

    yield lambda cells: partial(solve, cells)


@contextmanager
def apart() -> Iterator[Workshop]:
    """The process starts now, so that it has imported scikit-learn by the time it is asked."""
    # -P keeps the user's own folder off the import path. The built program takes these same words.
    command, pipe = [sys.executable, "-P", "-m", __name__], subprocess.PIPE
    with TemporaryFile() as log, ThreadPoolExecutor(1) as pool:
        child = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=log)
        assert child.stdin
        assert child.stdout
        try:
            yield partial(_Exchange, child.stdin, child.stdout, log, pool)
        finally:
            child.kill()
            child.wait()
            pool.shutdown()
            child.stdout.close()
            with suppress(OSError):  # It may hold bytes that can no longer be sent.
                child.stdin.close()


class _Exchange:
    """A thread waits on the pipes, so that the caller's can still be cancelled."""

    def __init__(
        self,
        out: IO[bytes],
        back: IO[bytes],
        log: IO[bytes],
        pool: ThreadPoolExecutor,
        cells: Cells,
    ) -> None:
        self._out, self._back, self._log, self._pool = out, back, log, pool
        self._unsent, self._done = [vars(cells)], 0.0

    def __call__(self, task: Task, progress: Progress) -> Floats:
        self._done, answer = 0.0, self._pool.submit(self._ask, task)
        while not wait([answer], _POLL_SECONDS).done:
            progress(self._done)
        try:
            return answer.result()
        except (EOFError, OSError):
            self._log.seek(0)
            cause = self._log.read().decode(errors="replace").strip().rpartition("\n")[2]
            raise Refusal(
                f"The {task.rival} stopped ({cause or 'it may have run out of memory'}). "
                "Try it on fewer rows or columns."
            ) from None

    def _ask(self, task: Task) -> Floats:
        while self._unsent:
            _send(self._out, self._unsent.pop())
        _send(self._out, vars(task))
        while "done" in (message := _receive(self._back)):
            self._done = message["done"]
        chances: Floats = message["chances"]
        return chances


def _send(stream: IO[bytes], message: Mapping[str, Any]) -> None:
    """A line of JSON, and then the bytes of each array."""
    arrays = {key: each for key, each in message.items() if isinstance(each, np.ndarray)}
    shapes = {key: (each.dtype.str, each.shape) for key, each in arrays.items()}
    plain = {key: each for key, each in message.items() if key not in arrays}
    stream.write(json.dumps([plain, shapes]).encode() + b"\n")
    for each in arrays.values():
        stream.write(each.ravel("F").view(np.uint8).data)
    stream.flush()


def _receive(stream: IO[bytes]) -> dict[str, Any]:
    if not (line := stream.readline()).endswith(b"\n"):
        raise EOFError
    plain, shapes = json.loads(line)
    message = dict(plain)
    for key, (dtype, shape) in shapes.items():
        size = int(np.prod(shape)) * np.dtype(dtype).itemsize
        if len(data := stream.read(size)) < size:
            raise EOFError
        message[key] = np.frombuffer(data, dtype).reshape(shape, order="F")
    return message


def _serve(asked: IO[bytes], answers: IO[bytes]) -> None:
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    from nbcore.evaluation.yardsticks.fitting import solve

    with suppress(EOFError):
        cells = Cells(**_receive(asked))
        while True:
            task = Task(**_receive(asked))
            chances = solve(cells, task, lambda done: _send(answers, {"done": done}))
            _send(answers, {"chances": chances})


if __name__ == "__main__":
    # Whatever a library prints must not come between the answers.
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    _serve(sys.stdin.buffer, answers)
