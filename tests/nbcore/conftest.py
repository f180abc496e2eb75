import pytest

import nbcore
from tests.nbcore.model.support import TRAINING


@pytest.fixture
def model(write):
    return nbcore.train(write(TRAINING, "train.csv"), "kind")
