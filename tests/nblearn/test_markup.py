from fractions import Fraction as F

from nbcore.bayes.formula import as_text
from nblearn.markup import as_formula, as_html, as_plain
from nblearn.values import Values, count, probability, written_sum
from tests.nblearn.support import TWELFTH


def test_markup_keeps_text_as_text_and_marks_rounding():
    values = Values({"name": "<b>**x**</b>", "p": TWELFTH, "q": probability(F(1, 2))})
    assert (
        as_html("{name} <i> & **{q:%}**", values)
        == "<p>&lt;b&gt;**x**&lt;/b&gt; &lt;i&gt; &amp; <b>50%</b></p>"
    )
    assert as_text(as_formula("[1 // 12] = {p:/} = {p}", values)) == "1/12 = 1/12 ≈ 0.0833"


def test_no_equals_sign_stands_beside_rounded_figures():
    thirds = written_sum([F(1, 3)] * 3)
    values = Values({"p": TWELFTH, "one": count(1), "twelve": count(12), "thirds": thirds})
    line = as_text(as_formula("x = [{one} // {twelve}] = [{p} // {one}]", values))
    assert line == "x = 1/12 ≈ 0.0833 / 1"
    assert as_plain("{thirds} = {one}, so x = {one}", values).endswith("0.3333 ≈ 1, so x = 1")
