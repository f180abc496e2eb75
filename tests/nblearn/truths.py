"""What each panel's values should be, worked from its inputs without the program's arithmetic."""

import math
from fractions import Fraction as F
from functools import cache
from itertools import product

import numpy as np
from scipy import stats

from nblearn.resampling import study
from tests.nblearn.support import PATHS


def read(text):
    return F(text[:-1]) / 100 if text.endswith("%") else F(text)


def numbered(family, items, start=1):
    return {f"{family}.{at}": each for at, each in enumerate(items, start)}


def rows_numbered(family, rows):
    named = numbered(family, rows).items()
    return {name: each for key, row in named for name, each in numbered(key, row).items()}


def best(names, scores):
    top = {name for name, each in zip(names, scores, strict=True) if each == max(scores)}
    return top.pop() if len(top) == 1 else "a tie"


def bayes(names, priors, factors):
    """`factors` has a row for each hypothesis."""
    likelihoods = [math.prod(row) for row in factors]
    joints = [prior * each for prior, each in zip(priors, likelihoods, strict=True)]
    return {
        **numbered("prior", priors),
        **rows_numbered("factor", factors),
        **numbered("likelihood", likelihoods),
        **numbered("joint", joints),
        **numbered("posterior", [each / sum(joints) for each in joints]),
        "normalizer": sum(joints),
        "map": best(names, joints),
        "ml": best(names, likelihoods),
    }


def joint(given):
    counts = np.array([[read(each) for each in row] for row in given["counts"]])
    total, across, down = counts.sum(), counts.sum(axis=1), counts.sum(axis=0)
    a, b = (given[f"{key}s"].index(given[key]) if given[key] else 0 for key in ("row", "column"))
    is_independent = (np.outer(across, down) == counts * total).all()
    found = {"total": total, "independence": "are" if is_independent else "are not"}
    for prefix, r, c in (("", a, b), ("other.", (a + 1) % len(across), (b + 1) % len(down))):
        cell = {
            "count": counts[r, c],
            "row-count": across[r],
            "column-count": down[c],
            "joint": counts[r, c] / total,
            "row-total": across[r] / total,
            "column-total": down[c] / total,
            "given-row": counts[r, c] / across[r],
            "given-column": counts[r, c] / down[c],
            "product": across[r] * down[c] / total**2,
        }
        found |= {prefix + name: each for name, each in cell.items()}
    return found


def odds(given):
    """From the joints of all the results so far, and never by multiplying odds."""
    keys = ("prevalence", "sensitivity", "specificity", "miss-cost", "alarm-cost")
    sick, hit, clear, miss, alarm = (read(given[key]) for key in keys)
    pairs = [(hit, 1 - clear) if r == "positive" else (1 - hit, clear) for r in given["results"]]
    found = numbered("ratio", [yes / no for yes, no in pairs]) | {"tests": len(pairs)}
    for stage in (*range(len(pairs) + 1), "last"):
        seen = pairs if stage == "last" else pairs[:stage]
        table = bayes("sw", (sick, 1 - sick), [[each[at] for each in seen] for at in (0, 1)])
        found[f"odds.{stage}"] = table["joint.1"] / table["joint.2"]
        found[f"chance.{stage}"] = table["posterior.1"]
    treat, wait = table["posterior.2"] * alarm, table["posterior.1"] * miss
    people = {"having": sick, "lacking": 1 - sick}
    people |= {"true-positives": sick * hit, "false-positives": (1 - sick) * (1 - clear)}
    people["positives"] = people["true-positives"] + people["false-positives"]
    return {
        **{name: each for name, each in table.items() if name not in ("map", "ml")},
        **found,
        **{name: Near(1000 * share, 1) for name, share in people.items()},
        "total.treat": Near(1000 * people["false-positives"] * alarm, alarm),
        "total.wait": Near(1000 * people["true-positives"] * miss, miss),
        "miss-cost": miss,
        "alarm-cost": alarm,
        "cost.treat": treat,
        "cost.wait": wait,
        "threshold": 1 / (1 + miss / alarm),
        "decision": best(("treat", "wait"), (-treat, -wait)),
    }


class Near(float):
    """A number that the panel rounds, by at most `slack`."""

    def __new__(cls, number, slack):
        made = super().__new__(cls, number)
        made.slack = float(slack)
        return made


def _evidence(given, seen):
    names, chances = given["hypotheses"], [list(map(read, row)) for row in given["likelihoods"]]
    priors = list(map(read, given["priors"]))
    if given["prior-rule"] == "uniform":
        priors = [F(1, len(names))] * len(names)
    factors = [[row[given["outcomes"].index(each)] for each in seen] for row in chances]
    return bayes(names, priors, factors) | rows_numbered("chance", chances)


def bags(given):
    now, after = (_evidence(given, (*given["seen"], *more)) for more in ((), ("lime",)))
    parts = {f"next-joint.{h}.1": after[f"joint.{h}"] / now["normalizer"] for h in range(1, 6)}
    return now | parts | {"next.1": after["normalizer"] / now["normalizer"]}


def copies(given):
    once = _evidence(given, given["seen"])
    return _evidence(given, given["seen"] * int(given["copies"])) | {
        "true-posterior": once["posterior.1"],
        "once.1": once["likelihood.1"],
        "once.2": once["likelihood.2"],
        "ratio": once["likelihood.1"] / once["likelihood.2"],
    }


def logs(given):
    length, number = int(given["length"]), read(given["number"])
    found = _evidence(given, (given["seen"] * 300)[:length])
    for name in [each for each in found if each.startswith(("chance.", "joint."))]:
        log = math.log(found[name].numerator) - math.log(found[name].denominator)
        found[name.replace("chance", "log-chance").replace("joint", "log")] = log
    top = max(found["joint.1"], found["joint.2"])
    for at in (1, 2):
        found[f"log-prior.{at}"] = math.log(found[f"prior.{at}"])
        found[f"shifted.{at}"] = found[f"log.{at}"] - max(found["log.1"], found["log.2"])
        found[f"restored.{at}"] = found[f"joint.{at}"] / top
        found[f"product.{at}"] = float(found[f"joint.{at}"])
    underflow = _underflow(given["priors"], given["likelihoods"])
    return found | {
        "length": length,
        "number": number,
        "log-number": math.log(number),
        "underflow": underflow,
    }


@cache
def _underflow(priors, chances):
    """The first length at which both joints round to 0. The message lists each word in turn."""
    joints = list(map(read, priors))
    for length in range(300):
        joints = [each * read(row[length % 3]) for each, row in zip(joints, chances, strict=True)]
        if not any(map(float, joints)):
            return length + 1
    return "more than 300"


@cache
def _rules(attributes, examples):
    """Each as the set of days that it says yes to."""
    if examples:
        *day, label = examples[-1]
        return [
            r for r in _rules(attributes, examples[:-1]) if (tuple(day) in r) == (label == "yes")
        ]
    options = ([*((each,) for each in row[1:]), row[1:]] for row in attributes)
    return [frozenset(), *(frozenset(product(*allowed)) for allowed in product(*options))]


def versions(given):
    size = len(_rules(given["attributes"], ()))
    left = _rules(given["attributes"], given["examples"][: int(given["used"])])
    votes = sum(given["new"] in rule for rule in left)
    return {
        "rules": size,
        "left": len(left),
        "struck": size - len(left),
        "prior": F(1, size),
        "normalizer": F(len(left), size),
        "votes": votes,
        "posterior": F(1, len(left)) if left else "undefined",
        "vote": F(votes, len(left)) if left else "undefined",
    }


def vote(given):
    weights, says, labels = list(map(read, given["weights"])), given["says"], given["labels"]
    shares = [each / sum(weights) for each in weights]
    votes = [sum(p for p, said in zip(shares, says, strict=True) if said == x) for x in labels]
    return {
        **numbered("posterior", shares),
        **numbered("vote", votes),
        "map": best(given["hypotheses"], shares),
        "map-says": best(says, shares),
        "winner": best(labels, votes),
        "agreement": "agree" if best(says, shares) == best(labels, votes) else "disagree",
    }


def parameters(given):
    columns, values, classes = (int(given[key]) for key in ("columns", "values", "classes"))
    return {
        "columns": columns,
        "values": values,
        "classes": classes,
        "combinations": values**columns,
        "full": classes * values**columns - classes,
        "naive": sum(values - 1 for _ in product(range(classes), range(columns))),
    }


def pair(given):
    counts = np.array([[read(each) for each in row] for row in given["counts"]]).reshape(-1, 2, 2)
    a, b = map(given["values"].index, given["seen"])
    priors = [each.sum() / counts.sum() for each in counts]
    apart = [[each[a].sum() / each.sum(), each[:, b].sum() / each.sum()] for each in counts]
    return {
        **{f"naive-{name}": each for name, each in bayes("ab", priors, apart).items()},
        **numbered("prior", priors),
        **numbered("count", counts[:, a, b]),
        **numbered("total", [each.sum() for each in counts]),
        **rows_numbered("alone", [[each[a].sum(), each[:, b].sum()] for each in counts]),
        **numbered("posterior", counts[:, a, b] / counts[:, a, b].sum()),
    }


def _noise(errors, sigma):
    logs = stats.norm.logpdf([0, *map(float, errors)], scale=float(sigma))
    return {
        **numbered("error", errors),
        **numbered("square", [each**2 for each in errors]),
        **numbered("log-height", logs[1:]),
        **numbered("height", np.exp(logs[1:])),
        "sigma": sigma,
        "sse": sum(each**2 for each in errors),
        "peak": math.exp(logs[0]),
        "log-peak": logs[0],
        "constant": logs[0] * len(errors),
        "log-likelihood": logs[1:].sum(),
        "likelihood": math.exp(logs[1:].sum()),
    }


def mean(given):
    readings, guess = list(map(read, given["readings"])), read(given["guess"])
    return _noise([each - guess for each in readings], read(given["sigma"])) | {
        **numbered("reading", readings),
        "readings": len(readings),
        "guess": guess,
        "mean": np.mean(readings),
    }


def line(given):
    x, y = np.array([[read(each) for each in row] for row in given["points"]]).T
    intercept, slope, sigma = (read(given[key]) for key in ("intercept", "slope", "sigma"))
    fit = np.polyfit(x.astype(float), y.astype(float), 1)
    least = _noise(y - np.polyval(fit, x), sigma)
    return _noise(y - intercept - slope * x, sigma) | {
        **numbered("x", x),
        **numbered("y", y),
        **numbered("fitted", intercept + slope * x),
        "intercept": intercept,
        "slope": slope,
        "best-slope": fit[0],
        "best-sse": least["sse"],
        "best-log-likelihood": least["log-likelihood"],
    }


def splits(given):
    """The held-out posteriors and scores are the program's. All that follows from them is not."""
    found, seed = study(PATHS[given["sample"]], "", 100, 5), int(given["seed"])
    truth, scores = found.unweighted.truth, found.unweighted.posteriors
    share, tested = 1 - truth.mean(), math.ceil(len(truth) / 5)
    prior = float(read(given["prior"])) if given["prior"] else share
    counted, said = (scores[:, 1] * (1 - p) > scores[:, 0] * p for p in (share, prior))
    cells = np.bincount(2 * truth + said, minlength=4).reshape(2, 2)
    right = round(found.holdouts[seed] * tested)
    low, high = stats.binomtest(right, tested).proportion_ci(method="wilson")
    shares = {"low": low, "high": high, "baseline": share, "share.1": share, "share.2": 1 - share}
    shares |= {"worst": min(found.holdouts), "best": max(found.holdouts)}
    runs = {"holdout": found.holdouts, "repeated": found.repeated, "folded": found.folded}
    return {
        **rows_numbered("cell", cells),
        **numbered("truly", cells.sum(axis=1)),
        **numbered("recall", cells.diagonal() / cells.sum(axis=1)),
        **numbered("precision", cells.diagonal() / np.maximum(cells.sum(axis=0), 1)),
        **{name: Near(each, 0.0005) for name, each in shares.items()},
        **{f"range.{name}": Near(100 * np.ptp(each), 0.05) for name, each in runs.items()},
        "rows": len(truth),
        "tested": tested,
        "trained": len(truth) - tested,
        "right": right,
        "accuracy": F(right, tested),
        "only-counted": ((counted == truth) & (said != truth)).sum(),
        "only-set": ((counted != truth) & (said == truth)).sum(),
        "gap": Near(100 * abs((counted == truth).mean() - (said == truth).mean()), 0.05),
        "seed": seed,
        "seeds": len(found.holdouts),
        "folds": 5,
    }


@cache
def _stories(nodes, chances):
    """For each way to say yes (0) or no (1) at every node, each node's own factor."""
    names, found = [row[0] for row in nodes], {}
    for story in product((0, 1), repeat=len(names)):
        found[story] = []
        for state, (_, *parents), row in zip(story, nodes, chances, strict=True):
            yes = read(row[int("0" + "".join(str(story[names.index(p)]) for p in parents), 2)])
            found[story].append(1 - yes if state else yes)
    return found


def network(given):
    """By listing every story. Independence is read from the numbers, and not from the arrows."""
    names, factors = [row[0] for row in given["nodes"]], _stories(given["nodes"], given["chances"])
    joints = {story: math.prod(each) for story, each in factors.items()}
    seen = {names.index(t.split(" = ")[0]): int(t.endswith("no")) for t in given["seen"]}
    x = names.index(given["ask"] or names[0])
    y = names.index(given["other"] or [each for each in names if each != names[x]][-1])

    def fitting(states):
        return [p for story, p in joints.items() if all(story[n] == s for n, s in states)]

    def chance(*states):
        return sum(fitting(states))

    rest = [each for each in seen.items() if each[0] not in (x, y)]
    is_apart = chance(*rest, (x, 0), (y, 0)) * chance(*rest) == chance(*rest, (x, 0)) * chance(
        *rest, (y, 0)
    )
    story, total = tuple(int(n not in given["story"]) for n in names), chance(*seen.items())
    beliefs = [chance(*seen.items(), (n, 0)) / total for n in range(len(names))]
    yes = [list(map(read, row)) for row in given["chances"]]
    samples = int(given.get("samples", 0))
    return {
        **numbered("before", [chance((n, 0)) for n in range(len(names))]),
        **numbered("belief", beliefs),
        **rows_numbered("yes", yes),
        **rows_numbered("no", [[1 - each for each in row] for row in yes]),
        "evidence-chance": total,
        "evidence-chance.stories": len(fitting(seen.items())),
        "joint": beliefs[x] * total,
        "joint.stories": len(fitting([*seen.items(), (x, 0)])),
        "story": joints[story],
        "weight": math.prod(factors[story][n] for n in seen),
        "nodes": len(names),
        "story-count": len(joints),
        "full": len(joints) - 1,
        "parameters": sum(map(len, yes)),
        "independent": "yes" if is_apart else "no",
        "exact": beliefs[x],
        "samples": samples,
        "kept": samples * total,
        "rows": int(given.get("drawn", 0)) // len(names),
    }


TRUTHS = {
    "bags": bags,
    "copies": copies,
    "forward": network,
    "joint": joint,
    "line": line,
    "logs": logs,
    "mean": mean,
    "network": network,
    "odds": odds,
    "pair": pair,
    "parameters": parameters,
    "sampler": network,
    "splits": splits,
    "versions": versions,
    "vote": vote,
}
