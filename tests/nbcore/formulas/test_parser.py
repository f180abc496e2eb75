import pytest

from nbcore import Derive, Recipe, Refusal, limits
from nbcore.formulas.functions import FUNCTIONS
from nbcore.formulas.parser import parse
from nbcore.formulas.spelling import literal_text, name_text
from nbcore.formulas.tree import FormulaFault
from tests.support import AWKWARD, ROOT


@pytest.mark.parametrize(
    ("text", "at_fault", "words"),
    [
        ("Age + * 2", "*", "needs a number, a column or a text before it"),
        ("fixed acidity / 2", "acidity", "goes in [brackets]"),
        ("(Age + 1", "1", "Add a “)”"),
        ("Age +  ", "+", "Add a number"),
        ("Age + 1)", ")", "closes nothing"),
        ("Age * 1,5", ",", "decimal point"),
        ("max(Age; 1)", ";", "Put a comma"),
        ('Sex = "male', '"', "never ends"),
        ("[fixed acidity + 1", "[", "never ends"),
        ("1 < Age < 5", "<", "Join two comparisons"),
        ("a & b", "&", "Write “and”"),
        ("=AND(a, b)", "AND", "a > 1 and b > 1"),
        ("sqr(Age)", "sqr", "Did you mean “sqrt”"),
        ("1 + between(Name, 1)", "between(Name, 1)", "between(text, start, end)"),
        ("relabel(a, 1, 2, 3)", "relabel(a, 1, 2, 3)", "has 4 values"),
        ("2 * 1e999", "1e999", "too large"),
        ("__import__('os')", "__import__", "is no function"),
        ("Age.real()", "Age.real", "is no function"),
        ("lambda: 1", ":", "not understood"),
    ],
)
def test_a_fault_is_pointed_at(text, at_fault, words):
    with pytest.raises(FormulaFault) as caught:
        parse(text)
    assert text[caught.value.start : caught.value.end] == at_fault
    assert words in caught.value.message


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("(" * 5000 + "1" + ")" * 5000, "nests more than 40"),
        ("-" * 5000 + "x", "nests more than 40"),
        ("2^" * 5000 + "2", "nests more than 40"),
        ("x+" * 5000 + "x", "more than 500 operations"),
        ("1" * 50_001, "the limit is 50,000"),
    ],
    ids=lambda text: text[:6],
)
def test_past_a_limit(text, words):
    with pytest.raises(Refusal, match=words):
        parse(text)


def test_all_the_steps_together_have_limits():
    long_sum = Derive("y", "+".join("x" * (limits.FORMULA_OPERATIONS + 1)))
    for steps, words in (
        ([Derive("y", "1")] * 201, "200 steps"),
        ([long_sum] * 5, "2,000 operations"),
        ([Derive("y", f'"{"a" * 40_000}"')] * 3, "100,000 characters"),
    ):
        with pytest.raises(Refusal, match=words):
            Recipe("y", steps=steps)


def test_any_name_or_text_reads_back():
    for text in [*AWKWARD, "a]b", "]]", 'say "a"', "not", "And", "or.else", "notes", "2nd", "a.b"]:
        assert parse(name_text(text)).names == (text,)
        assert parse(literal_text(text)).root.word == text


def test_renaming_keeps_all_else_as_typed():
    formula = parse('(a)+ if([a] > b, "a", ab)')
    renamed = formula.with_names(lambda name: {"a": "new a"}.get(name, name))
    assert renamed == '([new a])+ if([new a] > b, "a", ab)'


def test_the_manual_lists_every_function():
    manual = (ROOT / "docs" / "preparing.md").read_text("utf-8")
    assert [name for name in FUNCTIONS if f"`{name}(" not in manual] == []
