from fractions import Fraction as F

import pytest

from nbcore.bayes.diagnosis import Diagnosis
from nbcore.messages import Refusal


def test_a_negative_result():
    table = Diagnosis("sick", "1%", "90%", "90%", positive=False).solve()
    assert table.posteriors[0] == F(1, 892)


def test_a_result_that_nobody_gets_is_refused():
    with pytest.raises(Refusal, match="nobody ever tests positive"):
        Diagnosis("sick", "0", "90%", "100%").solve()


def test_a_long_chain_of_tests_never_rounds_to_certainty():
    diagnosis = Diagnosis("sick", "1%", "90%", "90%")
    for _ in range(30):
        diagnosis = diagnosis.chained()
    assert float(diagnosis.solve().posteriors[1]) == pytest.approx(99 / 9**31, rel=1e-6, abs=0)
