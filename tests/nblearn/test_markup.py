from fractions import Fraction as F

from nbcore.bayes.formula import as_text
from nblearn.markup import as_formula, as_html
from nblearn.values import Values, probability
from tests.nblearn.support import TWELFTH


def test_markup_keeps_text_as_text_and_marks_rounding():
    values = Values({"name": "<b>**x**</b>", "p": TWELFTH, "q": probability(F(1, 2))})
    assert (
        as_html("{name} <i> & **{q:%}**", values)
        == "<p>&lt;b&gt;**x**&lt;/b&gt; &lt;i&gt; &amp; <b>50%</b></p>"
    )
    assert as_text(as_formula("[1 // 12] = {p:/} = {p}", values)) == "1/12 = 1/12 ≈ 0.0833"
