import numpy as np
import pytest

from nbcore.formatting import from_log


@pytest.mark.parametrize(
    ("value", "text"),
    [(2.219e-17, "2.219×10⁻¹⁷"), (9.99999e-9, "1×10⁻⁸"), (2905719, "2.906×10⁶"), (5174, "5,174")],
)
def test_factors_are_spelled_as_in_the_calculator(value, text):
    assert from_log(np.log(value)) == text
