"""A term of several columns needs only a domain that takes them."""

from dataclasses import replace

import numpy as np
import pandas as pd

import nbcore
from nbcore.insight.explanation import explain_prediction
from nbcore.likelihoods.categorical import Categorical
from nbcore.likelihoods.domains.labels import LabelDomain
from nbcore.likelihoods.families import CATEGORICAL
from nbcore.likelihoods.term import Term
from tests.nbcore.model.support import close


class PairDomain(LabelDomain):
    def encode(self, first, second):
        return (2 * first.numbers().values + second.numbers().values).astype(int)


def test_a_term_of_two_columns_is_scored_and_explained():
    xor = pd.DataFrame({"a": [0, 0, 1, 1], "b": [0, 1, 0, 1], "y": [0, 1, 1, 0]})
    model, domain = nbcore.train(xor, "y"), PairDomain(["00", "01", "10", "11"])
    likelihood = Categorical(domain, np.array([[8.0, 0, 0, 8], [0, 8, 8, 0]]), 1)
    model = replace(model, terms=(*model.terms, Term(("a", "b"), CATEGORICAL, domain, likelihood)))
    predictions = nbcore.predict(model, xor)
    close(predictions.posteriors[:, 1], [0.1, 0.9, 0.9, 0.1])
    assert explain_prediction(predictions, 1).moves[0].label == "a × b = 0, 1"
    close(nbcore.explain(predictions, 1).posteriors, [0.1, 0.9])
    close(nbcore.predict(model, xor[["a"]]).posteriors, np.full((4, 2), 0.5))
