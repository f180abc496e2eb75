"""The registry of families. A new one is a new file, and a line at the end of this one."""

from dataclasses import replace

from nbcore.likelihoods import candidates, formulas, plots, records, tabulators
from nbcore.likelihoods.base import Family, Form
from nbcore.likelihoods.bell import Bell, BellLearner
from nbcore.likelihoods.categorical import Categorical, CategoricalLearner
from nbcore.likelihoods.domains.labels import BinaryDomain, LabelDomain
from nbcore.likelihoods.domains.numbers import CountDomain, NumberDomain
from nbcore.likelihoods.domains.text import TextDomain
from nbcore.likelihoods.gaussian import Gaussian, GaussianLearner
from nbcore.likelihoods.gaussian_sums import add_gaussian_scores
from nbcore.likelihoods.histogram import Histogram, HistogramLearner
from nbcore.likelihoods.moments import MomentsLearner
from nbcore.likelihoods.poisson import Poisson
from nbcore.likelihoods.together.formulas import student, table_cell
from nbcore.likelihoods.together.plots import factor_table, rings
from nbcore.likelihoods.words import Words, WordsLearner

_BELL = Family(
    "gaussian",
    "Gaussian",
    domain=NumberDomain,
    likelihood=Bell,
    learner=BellLearner,
    record=records.BellRecord,
    plot=plots.tuned_bells,
    formula=formulas.tuned_bell,
    shape="bell",
)
_LOG_NORMAL = replace(_BELL, title="Log-normal", record=records.LogNormalRecord, shape="log-normal")
_HISTOGRAM = Family(
    "gaussian",
    "Histogram",
    domain=NumberDomain,
    likelihood=Histogram,
    learner=HistogramLearner,
    record=records.HistogramRecord,
    plot=plots.ranges,
    formula=formulas.range_share,
    shape="histogram",
)
GAUSSIAN = Family(
    "gaussian",
    "Gaussian",
    "For measurements: a bell curve for each class.",
    domain=NumberDomain,
    likelihood=Gaussian,
    learner=GaussianLearner,
    record=records.GaussianRecord,
    plot=plots.bells,
    formula=formulas.bell,
    tabulate=tabulators.bell_sums,
    candidates=candidates.shapes,
    shapes={each.shape: each for each in (_BELL, _LOG_NORMAL, _HISTOGRAM)},
    add_scores=add_gaussian_scores,
)
POISSON = Family(
    "poisson",
    "Poisson",
    "For counts of events: 0, 1, 2, …",
    domain=CountDomain,
    likelihood=Poisson,
    learner=MomentsLearner,
    record=records.PoissonRecord,
    plot=plots.counts,
    formula=formulas.poisson,
    tabulate=tabulators.count_sums,
)
CATEGORICAL = Family(
    "categorical",
    "Categorical",
    "For labels: the share of each, by class.",
    domain=LabelDomain,
    likelihood=Categorical,
    learner=CategoricalLearner,
    record=records.LabelsRecord,
    plot=plots.level_bars,
    formula=formulas.label_share,
    tabulate=tabulators.label_shares,
    candidates=candidates.smoothings,
)
BERNOULLI = replace(
    CATEGORICAL,
    kind="bernoulli",
    title="Bernoulli",
    purpose="For two values, such as yes and no.",
    domain=BinaryDomain,
)
WORDS = Family(
    "text",
    "Words",
    "For sentences: each word is evidence, in any order.",
    domain=TextDomain,
    likelihood=Words,
    learner=WordsLearner,
    record=records.WordsRecord,
    plot=plots.telling_words,
    formula=formulas.word_product,
    tabulate=tabulators.word_shares,
    candidates=candidates.smoothings,
)

PAIR = Form(
    "pair",
    "Pair",
    "This term is not naive: it holds what two columns say together that neither says alone.",
    plot=factor_table,
    formula=table_cell,
)
MEASUREMENTS = Form(
    "measurements",
    "Measurements",
    "This term is not naive: it fits one bell to each class's number columns, and so sees which "
    "of them go together.",
    plot=rings,
    formula=student,
)

FAMILIES = {each.kind: each for each in (GAUSSIAN, POISSON, BERNOULLI, CATEGORICAL, WORDS)}
