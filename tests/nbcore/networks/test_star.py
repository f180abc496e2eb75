import numpy as np
import pytest

from nbcore import Recipe, predict, train
from nbcore.messages import Refusal
from nbcore.networks.exact import infer
from nbcore.networks.star import as_network
from nbcore.reading.frames import from_frame
from tests.support import mixed_frame, sample


@pytest.mark.parametrize(("smoothing", "priors"), [(1, "counted"), (0.3, "equal")])
def test_the_star_has_the_classifiers_posteriors(smoothing, priors):
    frame = mixed_frame(1)[["flag", "label", "count", "y"]].assign(same="k")
    kinds = dict.fromkeys(["label", "count", "same"], "categorical")
    model = train(frame, Recipe("y", kinds=kinds, smoothing=smoothing, priors=priors))
    network, table = as_network(model), from_frame(frame)
    assert set(network.arrows) == {("y", name) for name in ("flag", "label", "count", "same")}
    for row, posterior in enumerate(predict(model, frame).posteriors):
        cells = {name: table.column(name).shown(row) for name in model.columns}
        evidence = {name: cell for name, cell in cells.items() if cell}
        np.testing.assert_allclose(infer(network, evidence).marginals["y"], posterior)


def test_a_model_with_measurements_is_no_network():
    with pytest.raises(Refusal, match="neither categorical nor Bernoulli"):
        as_network(train(sample("iris"), "species"))
