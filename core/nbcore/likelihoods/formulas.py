"""Each family's formula for one cell, with the fitted numbers put in."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from nbcore.arrays import Floats, Ints
from nbcore.formatting import count_text, exact, figure, from_log, how_often, raised
from nbcore.likelihoods.base import Formula, Likelihood
from nbcore.likelihoods.bell import Bell
from nbcore.likelihoods.categorical import Categorical
from nbcore.likelihoods.domains.bags import Bags
from nbcore.likelihoods.domains.word_options import Token, WordOptions, is_pair
from nbcore.likelihoods.gaussian import Gaussian
from nbcore.likelihoods.histogram import Histogram
from nbcore.likelihoods.poisson import Poisson
from nbcore.likelihoods.words import Words
from nbcore.messages import counted, quoted

_BELL = "p(x | class) = exp(−(x − μ)² / (2σ²)) / √(2πσ²)"
_WORDS_WORKED, _WORD_LETTERS = 4, 20


def worked(lines: Iterable[str], likelihood: Likelihood, cell: Any, sign: str = " =") -> list[str]:
    """Each class's line, ended with the likelihood that it comes to."""
    logs = likelihood.score(cell)[:, 0]
    return [f"{line}{sign} {from_log(log)}" for line, log in zip(lines, logs, strict=True)]


def bell(gaussian: Gaussian, cell: Floats, text: str) -> Formula:
    remark = "μ and σ² are the class's mean and variance in the training rows."
    lines = _bell_lines(gaussian, cell, figure(cell[0], 6), "√")
    if (floored := gaussian.floored()).any():
        step = figure(float(gaussian.step))
        floor = f"with σ² at its floor of {step}² / 12, "
        lines = [floor + line if at else line for line, at in zip(lines, floored, strict=True)]
        remark += (
            f" The values come in steps of {step}, and rounding to such a step adds a variance of "
            "step² / 12. So σ² is never taken to be less, or a class that hardly varies would "
            "overrule every other column."
        )
    return Formula(_BELL, lines, remark + _density_remark(gaussian, cell), cell[0])


def tuned_bell(shape: Bell, cell: Floats, text: str) -> Formula:
    x, shift = float(shape.scale.held(cell)[0]), shape.scale.shift
    general, lines = _BELL, _bell_lines(shape, cell, figure(x, 6), "√")
    remark = "μ is the class's mean, and σ² its variance, drawn towards the other classes'."
    if shift is not None:
        lifted = figure(x + shift, 6)
        general = "p(x | class) = exp(−(ln y − μ)² / (2σ²)) / y / √(2πσ²), where y = x"
        general += f" + {figure(shift)}" if shift else ""
        lines = _bell_lines(shape, cell, f"ln {lifted}", f"{lifted} / √")
        remark += " Both are of the logs."
    if x != cell[0]:
        remark += f" The model follows no value this far out, so it counts as {figure(x, 6)}."
    return Formula(general, lines, remark + _density_remark(shape, cell), x)


def _bell_lines(shape: Gaussian | Bell, cell: Floats, x: str, root: str) -> list[str]:
    means = (f"({figure(mean, 5)})" if mean < 0 else figure(mean, 5) for mean in shape.mean[:, 0])
    lines = (
        f"exp(−({x} − {mean})² / (2 × {variance})) / {root}(2π × {variance})"
        for mean, variance in zip(means, map(figure, shape.variance[:, 0]), strict=True)
    )
    return worked(lines, shape, cell)


def _density_remark(likelihood: Likelihood, cell: Floats) -> str:
    remark = (
        " A value above 1 is no mistake: this is a density, the height of the curve, "
        "and not a probability."
    )
    return remark if likelihood.score(cell).max() > 0 else ""


def range_share(histogram: Histogram, cell: Floats, text: str) -> Formula:
    at, cuts = int(np.searchsorted(histogram.cuts, cell[0])), histogram.cuts
    above = [f"above {figure(cut, 6)}" for cut in cuts[max(at - 1, 0) : at]]
    span = " and ".join([*above, *(f"up to {figure(cut, 6)}" for cut in cuts[at : at + 1])])
    lines = (
        f"{count_text(counts[at])} of {count_text(counts.sum())} rows"
        for counts in histogram.counts
    )
    general = f"P(x is {span} | class) = the class's smoothed share of that range"
    remark = "Smoothing shares each training row with the ranges next to its own."
    return Formula(general, worked(lines, histogram, cell, ", smoothed to"), remark, cell[0])


def poisson(counts: Poisson, cell: Floats, text: str) -> Formula:
    k = exact(cell[0])
    lines = (f"{rate}^{k} × exp(−{rate}) / {k}!" for rate in map(figure, counts.rate[:, 0]))
    general = "P(k | class) = λ^k × exp(−λ) / k!"
    remark = "λ is the class's mean count in the training rows."
    return Formula(general, worked(lines, counts, cell), remark, cell[0])


def label_share(categorical: Categorical, cell: Ints, text: str) -> Formula:
    shares = [categorical.share(owner, cell[0]) for owner in range(len(categorical.support))]
    lines = [str(each.ratios[-1]) for each in shares]
    general = "P(value | class) = n / N"
    remark = "Of the class's N training rows with a value here, n have this one."
    if categorical.smoothing:
        alpha = figure(categorical.smoothing)
        lines = [
            f"({x.found:.15g} + {alpha}) / ({x.total:.15g} + {alpha} × {x.distinct}) = {ratio}"
            for x, ratio in zip(shares, lines, strict=True)
        ]
        general = "P(value | class) = (n + α) / (N + α × V)"
        remark += " α is the smoothing, and V the number of different values."
    return Formula(general, worked(lines, categorical, cell), remark, cell[0])


def word_product(model: Words, cell: Bags, text: str) -> Formula:
    """The words that count most often come first, each to the power of its count."""
    vocabulary = model.vocabulary
    tokens = vocabulary.words(text)[0]
    times = Counter(each.word for each in tokens if each.role == "counted")
    known = {word: n for word, n in times.most_common() if model.seen[vocabulary.code(word)]}
    firsts = list(known)[:_WORDS_WORKED]

    def product(factors: Iterable[str], power: str) -> str:
        counts = zip(factors, known.values(), strict=False)
        shown = (power.format(factor, raised(n)) if n > 1 else factor for factor, n in counts)
        return " × ".join([*shown, *(["…"] if len(known) > len(firsts) else [])])

    logs = model.logs(np.array(list(map(vocabulary.code, firsts)), np.intp))
    lines = (product((from_log(log, 3) for log in each), "({}){}") for each in logs)
    general = product((f"P({quoted(word, _WORD_LETTERS)} | class)" for word in firsts), "{}{}")
    remark = _how_words_counted(vocabulary.options, tokens, known)
    return Formula(f"P(text | class) = {general}", worked(lines, model, cell), remark)


def _how_words_counted(
    options: WordOptions, tokens: Sequence[Token], known: Mapping[str, int]
) -> str:
    wanted = [each.word for each in tokens if each.role != "ignored"]
    pairs, found = sum(map(is_pair, wanted)), [word for word in wanted if word in known]
    found_pairs, ignored = sum(map(is_pair, found)), len(tokens) - len(wanted)
    noun = "other word" if ignored else "word"
    knew = f"Training knew {len(found) - found_pairs:,} of its {counted(len(wanted) - pairs, noun)}"
    knew += f", and {found_pairs:,} of its {counted(pairs, 'pair')}" if pairs else ""
    least = how_often(options.least_count)
    sentences = {
        f"The model ignores {counted(ignored, 'word')} of this text.": ignored,
        f"{knew}{'; the rest say nothing' if len(found) < len(wanted) else ''}.": True,
        f"It knows only what it saw at least {least}.": options.least_count > 1,
        "A power is how often a word counted.": any(n > 1 for n in known.values()),
        "Each counts once, however often it comes.": options.presence,
        "Only the pairs heed the order of the words.": options.pairs,
        "A product is the same in any order, so the order of the words changes nothing.": (
            not options.pairs
        ),
    }
    return " ".join(sentence for sentence, holds in sentences.items() if holds)
