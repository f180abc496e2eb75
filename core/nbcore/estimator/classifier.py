"""`fit` and `predict` as scikit-learn calls them. The mathematics is all `NaiveBayes`'s."""

import warnings
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from nbcore.arrays import Floats
from nbcore.bayes.normalize import apply_priors, joints_or_priors, normalize
from nbcore.estimator.columns import column_options
from nbcore.estimator.features import as_frame, check_order, with_feature_names
from nbcore.estimator.targets import Target, checked_weights, labelled
from nbcore.messages import names
from nbcore.model.dataset import Dataset, prepare, reordered
from nbcore.model.matching import Matched, match
from nbcore.model.naive_bayes import NaiveBayes
from nbcore.model.recipe import IGNORE, Recipe
from nbcore.model.training import fitted
from nbcore.model.weights import counted_rows, read_weights
from nbcore.progress import unwatched
from nbcore.reading.frames import from_frame


class NaiveBayesClassifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Naive Bayes as a scikit-learn classifier, for DataFrames, arrays and lists of rows.

    Columns may hold numbers, labels or sentences, and cells may be missing. Numbers are Gaussian
    and are taken literally, booleans and columns of 0 and 1 are Bernoulli, and a categorical is
    categorical. Strings are understood as by `train`, but none is left out as an identifier.

    The parameters are those of `Recipe`. A column goes by its name or its position, and a class by
    its value in `y`. `kinds` may also be one kind for all columns, and `priors` a list in the order
    of `classes_`. Of two classes, `positive` is by default `classes_[1]`.

    After `fit` there are `classes_`, `n_features_in_`, `feature_names_in_` (if the names are
    strings), and `model_`: the `NaiveBayes`, for `save_model`, `predict` and `explain`.

    >>> import pandas
    >>> penguins = pandas.read_csv("penguins.csv")
    >>> X, y = penguins.drop(columns="species"), penguins["species"]
    >>> classifier = NaiveBayesClassifier(kinds={"year": "ignore"}).fit(X, y)
    >>> classifier.predict(X[:2]).tolist(), classifier.model_
    (['Adelie', 'Adelie'], NaiveBayes('species', 3 classes))
    """

    def __init__(
        self,
        *,
        smoothing: float = 1.0,
        tuned: bool = False,
        kinds: Mapping[Any, str] | str | None = None,
        priors: Mapping[Any, float] | Sequence[float] | str | None = "counted",
        positive: Hashable = None,
        threshold: float = 0.5,
        miss_costs: float | None = None,
        false_alarm_costs: float | None = None,
        mistake_costs: Mapping[tuple[Any, Any], float] | None = None,
        zeros_missing: Iterable[Hashable] = (),
        wild_missing: Iterable[Hashable] = (),
        as_is: Iterable[Hashable] = (),
        word_pairs: bool = False,
        word_presence: bool = False,
        least_word_count: int = 1,
        ignore_common_words: bool = False,
        ignored_words: Iterable[str] = (),
    ) -> None:
        self.smoothing = smoothing
        self.tuned = tuned
        self.kinds = kinds
        self.priors = priors
        self.positive = positive
        self.threshold = threshold
        self.miss_costs = miss_costs
        self.false_alarm_costs = false_alarm_costs
        self.mistake_costs = mistake_costs
        self.zeros_missing = zeros_missing
        self.wild_missing = wild_missing
        self.as_is = as_is
        self.word_pairs = word_pairs
        self.word_presence = word_presence
        self.least_word_count = least_word_count
        self.ignore_common_words = ignore_common_words
        self.ignored_words = ignored_words

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = True
        return tags

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "model_")

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """A row of weight 3 counts as three such rows do."""
        self.__dict__.pop("model_", None)  # A refusal must not leave the old model under new names.
        frame = as_frame(X)
        validate_data(self, with_feature_names(frame), skip_check_array=True)
        target = Target(y, len(frame))
        weights = None if sample_weight is None else checked_weights(sample_weight, len(frame))
        features = from_frame(frame)
        table, jobs = labelled(features, target, weights)
        cases = None if weights is None else counted_rows(read_weights(table.columns[-1]))
        options = self.get_params(deep=False)
        options |= column_options(options, frame, features, cases)
        options |= target.options(options, weights)
        dataset = prepare(table, Recipe(**jobs, **options))
        if dataset.recipe.tuned:
            dataset = _by_content(dataset, frame)
        self.classes_, self._headings = target.classes, frame.columns
        # A class whose rows all weigh nothing has no place in the model.
        self._places = np.array(list(map(target.names.index, dataset.classes)))
        self.model_ = fitted(dataset, unwatched, with_hints=False)
        return self

    def predict(self, X: Any) -> NDArray[Any]:
        """Each row's likeliest class, or the one that the threshold or the costs choose."""
        posteriors, decision = self.predict_proba(X), self.model_.decision
        if decision.is_plain:
            chosen = posteriors.argmax(axis=1)  # A tie goes to the first of `classes_`.
        else:
            chosen = self._places[decision.choose(posteriors[:, self._places])]
        classes: NDArray[Any] = self.classes_[chosen]
        return classes

    def predict_proba(self, X: Any) -> Floats:
        """The posteriors, with a column for each of `classes_`."""
        logs = self._log_likelihoods(X)
        apply_priors(self.model_.priors[:, None], logs)
        return self._by_class(logs, 0)

    def predict_log_proba(self, X: Any) -> Floats:
        """Their natural logs, which stay exact where a posterior is too small for a float."""
        logs = self._log_likelihoods(X)  # First, since it checks that there is a model.
        logs = joints_or_priors(self.model_.priors, logs)
        logs -= logs.max(axis=0)  # Or huge joints would cancel with their normalizer.
        return self._by_class(logs - normalize(logs.copy()), -np.inf)

    def _log_likelihoods(self, X: Any) -> Floats:
        check_is_fitted(self)
        frame = as_frame(X)
        validate_data(self, with_feature_names(frame), skip_check_array=True, reset=False)
        check_order(frame.columns, self._headings)
        matched = match(self.model_, from_frame(frame.set_axis(self._headings, axis=1)))
        _warn_of_text(self.model_, matched)
        return self.model_.log_likelihoods(matched.data, len(frame))

    def _by_class(self, values: Floats, otherwise: float) -> Floats:
        result = np.full((values.shape[1], len(self.classes_)), otherwise, float)
        result[:, self._places] = values.T
        return result


def _by_content(dataset: Dataset, frame: pd.DataFrame) -> Dataset:
    """Tuned mode deals rows into folds by their places, and weights must equal repeats anywhere."""
    rows, kinds = dataset.rows, dataset.recipe.kinds
    is_used = [kinds.get(name) != IGNORE for name in dataset.table.names[: frame.shape[1]]]
    hashes = pd.util.hash_pandas_object(frame.loc[:, is_used], index=False).to_numpy()
    weights = () if rows.weights is None else (rows.weights,)
    return reordered(dataset, np.lexsort((*weights, rows.truth, rows.of(hashes))))


def _warn_of_text(model: NaiveBayes, matched: Matched) -> None:
    """It is no refusal, since one fold of a search may hold a column's only `?`."""
    domains = ((model.columns[name].domain, name, each) for name, each in matched.columns.items())
    wrong = [name for domain, name, each in domains if domain.is_numeric and domain.misfit(each)]
    if wrong:
        message = f"X holds text where fit had numbers, and it counts as missing: {names(wrong)}."
        warnings.warn(message, stacklevel=4)
