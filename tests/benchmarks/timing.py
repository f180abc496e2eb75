"""What the benchmarks share: scratch data, child processes, and the printed table."""

import json
import statistics
import subprocess
import sys
import time

import numpy as np
import pandas as pd

# A child reports its own peak, since a parent's figure for its children only ever rises.
_REPORT = """
import json, re
with open("/proc/self/status") as status:
    peak = int(re.search(r"VmHWM:\\s*(\\d+)", status.read())[1]) / 1024
print(json.dumps({"seconds": seconds, "megabytes": peak}))
"""


def write_table(path, rows, text_columns=0):
    """20 columns: numbers to 6 decimals, `text_columns` of labels, and a target of 5 classes."""
    random, size = np.random.default_rng(0), min(rows, 100_000)
    truth = random.integers(5, size=size)
    frame = pd.DataFrame(random.normal(truth[:, None] / 4, 1, (size, 19)).round(6)).add_prefix("x")
    for name in frame.columns[:text_columns]:
        frame[name] = "level" + (2 * frame[name]).round().astype(int).astype(str)
    frame["label"] = np.array(list("ABCDE"))[truth]
    header, *lines = frame.to_csv(index=False).splitlines()
    rests = [line.rpartition(",")[0].rpartition(",")[0] for line in lines]
    with path.open("w", newline="") as stream:
        stream.write(header + "\n")
        # The last column of numbers is drawn afresh, so that no row is a copy.
        for _ in range(rows // size):
            last = random.normal(truth / 4).round(6).tolist()
            stream.writelines(map("{},{},{}\n".format, rests, last, frame["label"].tolist()))
    return path


def in_child(setup, statement):
    """The seconds that `statement` takes in a new process, and that process's peak memory."""
    code = f"import time\n{setup}\nstart = time.perf_counter()\n{statement}\n"
    code += f"seconds = time.perf_counter() - start\n{_REPORT}"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    return json.loads(done.stdout)


def in_turns(*measures, rounds=5):
    """The median of each figure of each measure. They take turns, so all meet the same noise."""
    results = [[measure() for measure in measures] for _ in range(rounds)]
    return [
        {key: statistics.median(each[key] for each in own) for key in own[0]}
        for own in zip(*results, strict=True)
    ]


def timed(function):
    start = time.perf_counter()
    function()
    return {"seconds": time.perf_counter() - start}


def ratio_row(what, ours, peers, key, most):
    ratio = ours[key] / peers[key]
    figures = f"{ours[key]:.2f} s / {peers[key]:.2f} s"
    if key == "megabytes":
        figures = f"{ours[key]:.0f} MB / {peers[key]:.0f} MB"
    return (
        what,
        f"{ratio:.{2 if ratio >= 0.1 else 3}f}× ({figures})",
        f"≤ {most:.3g}×",
        ratio <= most,
    )


def spread_row(what, ratios, most):
    """Of ours to the peer's, on several inputs."""
    mean = statistics.geometric_mean(ratios)
    figures = f"{mean:.2g}× (from {min(ratios):.2g}× to {max(ratios):.2g}×)"
    return what, figures, f"≤ {most:.3g}×", mean <= most


def print_rows(rows):
    for what, measured, goal, met in rows:
        print(f"| {what} | {measured} | {goal}{'' if met else ', **missed**'} |", flush=True)
