"""The example in docs/mathematics.md, worked again from its own rows."""

import math
import re
import statistics

import pandas as pd
import pytest

import nbcore
from tests.support import ROOT

PAGE = (ROOT / "docs/mathematics.md").read_text("utf-8")
EXAMPLE = re.search(r"## A worked example\n(.*?)\n## ", PAGE, re.S)[1]
ROWS, *WORKING = (
    [line.strip("| ").split(" | ") for line in table.splitlines()[2:]]
    for table in re.findall(r"(?:^\|.*\n)+", EXAMPLE, re.M)
)


def test_every_figure_follows_from_the_rows():
    frame = pd.DataFrame(ROWS, columns=["weather", "km", "arrival"]).astype({"km": int})
    priors, counts, bells, products, joints = [], [], [], {}, {}
    for name, rows in frame.groupby("arrival"):
        n, wet, km = len(rows), int((rows["weather"] == "wet").sum()), rows["km"].tolist()
        mean, variance = statistics.mean(km), statistics.pvariance(km)
        height = statistics.NormalDist(mean, math.sqrt(variance)).pdf(7)
        priors.append([name, str(n), f"{n}/{len(frame)}"])
        counts.append([name, str(wet), f"({wet} + 1)/({n} + 2) = {wet + 1}/{n + 2}"])
        bell = f"exp(−{(7 - mean) ** 2}/{2 * variance}) / √({2 * variance}π) ≈ {height:.4g}"
        bells.append([name, f"{sum(km)}/{n} = {mean}", f"{n * variance}/{n} = {variance}", bell])
        products[name] = f"{n}/{len(frame)} × {wet + 1}/{n + 2} × {height:.4g}"
        joints[name] = n / len(frame) * (wet + 1) / (n + 2) * height
    total = sum(joints.values())
    ends = [
        [name, f"{products[name]} ≈ {each:.4g}", f"{each:.4g} / {total:.4g} ≈ {each / total:.1%}"]
        for name, each in joints.items()
    ]
    assert [priors, counts, bells, ends] == WORKING
    assert f"**the normalizer**, {total:.4g}." in EXAMPLE
    prior = (frame["arrival"] == "late").mean()
    assert f"from {prior:.1%} to {joints['late'] / total:.1%}." in EXAMPLE

    case = pd.DataFrame({"weather": ["wet"], "km": [7]})
    working = nbcore.explain(nbcore.predict(nbcore.train(frame, "arrival"), case), 0)
    assert dict(zip(working.hypotheses, working.joints, strict=True)) == pytest.approx(joints)
