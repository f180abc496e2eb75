import numpy as np

import nbcore
from tests.nbcore.tuning.support import TUNED, bells
from tests.support import said


def test_tuned_is_suggested_only_where_the_assumptions_plainly_fail():
    plain = bells(200, 0)
    assert "Tuned" not in said(nbcore.evaluate(plain, "y"))
    assert "“x1” is far from bell" in said(nbcore.evaluate(plain.assign(x1=np.exp(plain.x1)), "y"))
    for twins in ({"x0": plain.x0, "x1": 3 - plain.x0}, dict.fromkeys(["x0", "x1"], plain.x0 > 0)):
        assert "say much the same" in said(nbcore.evaluate(plain.assign(**twins), "y"))
    assert "Tuned" not in said(nbcore.evaluate(plain.assign(x1=plain.x0), TUNED))
