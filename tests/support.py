"""Small helpers that tests of several parts share."""

import ctypes
import os
from pathlib import Path

import numpy as np
import pandas as pd

from nbresources import SAMPLES

ROOT = Path(__file__).parents[1]
FORMATS = ROOT / "tests" / "formats"
SHARED_DATA = ROOT.parent / "shared" / "data"
# For whatever a test waits for. It bounds a hang, and is never a measure of speed.
PATIENCE_SECONDS = int(os.environ.get("NBGUI_TEST_PATIENCE", "300"))
ON_WINE = os.name == "nt" and hasattr(ctypes.windll.ntdll, "wine_get_version")
AWKWARD = ["<b>x</b>", "=1+1", "$a$", "_x", "R&D", "it's", "日本語"]


def sample(word):
    return next(each.path for each in SAMPLES if each.file_name.startswith(word))


def set_home(monkeypatch, folder):
    monkeypatch.setenv("USERPROFILE" if os.name == "nt" else "HOME", str(folder))


def said(holder):
    """All the notices of a table, model or result, as one text."""
    return "\n".join(notice.message for notice in holder.notices)


def values(table):
    """Each column as the model would see it: floats or labels, and None where missing."""
    return {
        column.name: [
            None
            if lacking
            else float(column.numbers().values[row])
            if column.type == "number"
            else column.labels().text(row)
            for row, lacking in enumerate(column.missing())
        ]
        for column in table.columns
    }


def mixed_frame(seed, rows=40, classes=3):
    """Every kind of column, with missing cells, rare levels, an offset and a wild outlier."""
    random = np.random.default_rng(seed)
    truth = random.integers(classes, size=rows)
    truth[:classes] = range(classes)
    words = np.array(["ant", "bee", "cat", "dog", "eel", "fox", *(f"w{n}" for n in range(30))])
    frame = pd.DataFrame(
        {
            "bell": random.normal(truth, 1),
            "far": 1e6 + random.normal(truth, 1),
            "wild": np.append(random.normal(truth, 1)[1:], 999_999_999),
            "nearly_flat": np.append(0.7, np.full(rows - 1, 0.1)),
            "count": random.poisson(0.4 * truth).astype(float),
            "flag": np.where(random.random(rows) < 0.2 + 0.2 * truth, "y", "n"),
            "label": [f"L{int(level)}" for level in random.exponential(2 + truth)],
            "text": [
                " ".join(words[(each + random.zipf(1.6, random.integers(1, 6))) % len(words)])
                for each in truth
            ],
        }
    )
    frame = frame.mask(random.random(frame.shape) < 0.12)
    frame["sparse"] = np.where(truth == 0, np.nan, random.normal(size=rows))
    return frame.assign(y=[f"c{each}" for each in truth])


MIXED_KINDS = {
    **dict.fromkeys(["bell", "far", "wild", "nearly_flat", "sparse"], "gaussian"),
    "count": "poisson",
    "flag": "bernoulli",
    "label": "categorical",
    "text": "text",
}


def awkward_frame():
    """Markup, formulas and other scripts in every name and label."""
    random = np.random.default_rng(0)
    truth = np.arange(70) % len(AWKWARD)
    columns = {name: (truth + random.normal(0, 1.5, 70)).round(2) for name in AWKWARD[:3]}
    columns |= {
        name: np.array(AWKWARD)[(truth + random.integers(3, size=70)) % 7] for name in AWKWARD[3:]
    }
    return pd.DataFrame({**columns, "<i>$y$ & z</i>": np.array(AWKWARD)[truth]})


TENNIS = """\
Outlook,Temperature,Humidity,Wind,Play
sunny,hot,high,weak,no
sunny,hot,high,strong,no
overcast,hot,high,weak,yes
rain,mild,high,weak,yes
rain,cool,normal,weak,yes
rain,cool,normal,strong,no
overcast,cool,normal,strong,yes
sunny,mild,high,weak,no
sunny,cool,normal,weak,yes
rain,mild,normal,weak,yes
sunny,mild,normal,strong,yes
overcast,mild,high,strong,yes
overcast,hot,normal,weak,yes
rain,mild,high,strong,no
"""
