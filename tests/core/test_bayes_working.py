import math
import random
from fractions import Fraction as F

import pytest

from nbcore.bayes import export
from nbcore.bayes.diagnosis import Diagnosis, in_people, verdict
from nbcore.bayes.examples import EXAMPLES
from nbcore.bayes.figures import count_tree, shares, unit_square
from nbcore.bayes.formula import as_latex, as_text
from nbcore.bayes.steps import conclusion, steps
from nbcore.bayes.styles import Style, show, show_from_log
from nbcore.bayes.table import BayesTable, with_weightings
from nbcore.bayes.working import CLASSES, Part, Working

TEST = Diagnosis("sick", "1%", "90%", "90%").solve()


def lines(working, part):
    return [as_text(line) for line in steps(working)[part].worked]


def in_logs(*observations, style=Style.DECIMALS):
    return Working(BayesTable.from_logs(["a", "b"], [0.5, 0.5], observations), style, CLASSES)


@pytest.mark.parametrize(
    ("value", "decimal", "percentage"),
    [
        (F(0), "= 0", "= 0%"),
        (F(1), "= 1", "= 100%"),
        (F(11, 12), "≈ 0.9167", "≈ 91.67%"),
        (F(93, 3125), "= 0.02976", "= 2.976%"),
        (F(1, 189), "≈ 0.00529", "≈ 0.529%"),
        (F("0.50000001"), "≈ 0.5000", "≈ 50.00%"),
        (F("0.9999971"), "≈ 0.999997", "≈ 99.9997%"),
        (1 - F(1, 10**80), "> 0.99999999", "> 99.999999%"),
        (F(3, 10**5000), "= 3×10⁻⁵⁰⁰⁰", "= 3×10⁻⁴⁹⁹⁸%"),
        (math.exp(math.log(0.009)), "= 0.009", "= 0.9%"),
        (12.3456789, "≈ 12.35", "≈ 12.35"),
    ],
    ids=range(11),
)
def test_number_styles(value, decimal, percentage):
    assert show(value, Style.DECIMALS).equals == decimal
    assert show(value, Style.PERCENTAGES).equals == percentage


def test_a_probability_below_a_float_is_not_shown_as_zero():
    assert show_from_log(-1000, Style.DECIMALS).text == "5.08×10⁻⁴³⁵"
    assert show_from_log(-1e200, Style.DECIMALS).text == "<1×10⁻⁹⁹⁹⁹"


def test_the_steps_of_the_test():
    working = Working(TEST)
    assert [lines(working, part)[0] for part in Part] == [
        "P(sick) = 0.01",
        "P(positive | sick) = 0.9",
        "P(sick, positive) = 0.01 × 0.9 = 0.009",
        "P(positive) = 0.009 + 0.099 = 0.108",
        "P(sick | positive) = 0.009 / 0.108 ≈ 0.0833",
    ]
    assert verdict(working).endswith("“sick” rises from 0.01 to 0.0833.")
    assert "of the 108 who test positive, the condition is present in 9" in in_people(TEST)


def test_love_deal_in_fractions():
    working = Working(EXAMPLES[0].worksheet.solve().table, Style.FRACTIONS)
    assert lines(working, Part.LIKELIHOOD)[0] == "P(love, deal | Chris) = 1/10 × 4/5 = 2/25"
    assert lines(working, Part.POSTERIOR)[1] == "P(Sara | love, deal) = 1/20 ÷ 9/100 = 5/9"


def test_fractions_too_long_to_read_become_decimals_and_say_so():
    table = BayesTable(["a", "b"], [0.5, 0.5], [("x", ["1/7", "1/11"])] * 30)
    working = Working(table, Style.FRACTIONS)
    assert "/" not in working.joint(0).text
    assert "too long" in working.remarks()[0]


def test_products_are_shown_while_they_fit_and_logs_after():
    assert lines(in_logs(("x", [-600, -601])), Part.JOINT)[0].startswith("P(a, x) = 0.5 × 2.65×10")
    working = in_logs(("x", [-800, -801]))
    assert lines(working, Part.JOINT)[0] == "ln P(a, x) = ln 0.5 + (−800.000) ≈ −800.693"
    assert lines(working, Part.POSTERIOR)[0].endswith("exp(−800.693 − (−800.380)) ≈ 0.7311")
    assert "underflow" in working.remarks()[0]


def test_a_density_is_never_a_percentage():
    working = in_logs(("x", [math.log(2.5), math.log(0.5)]), style=Style.PERCENTAGES)
    assert [working.cell(1, column).text for column in working.columns] == [
        *("50%", "0.5", "0.25", "16.67%")
    ]
    assert "density" in working.remarks()[0]


def test_a_float_posterior_is_one_only_when_its_rivals_are_ruled_out():
    assert in_logs(("x", [0, -100])).posterior(0).text == ">0.99999999"
    assert in_logs(("x", [0, -math.inf])).posterior(0).text == "1"


def test_long_formulas_are_shortened_and_silent_columns_named():
    working = in_logs(("age", [0, 0]), *((f"c{at}", [-0.1, -0.2]) for at in range(199)))
    assert lines(working, Part.LIKELIHOOD)[0].startswith("P(E | a) = 1 × 0.9048 × 0.9048 × … ×")
    assert "“age” says nothing" in steps(working)[Part.LIKELIHOOD].sentence
    assert max(map(len, export.as_text(working).splitlines())) < 250


def test_ties_and_dead_ends_are_told():
    assert conclusion(in_logs()) == "“a” and “b” tie as the most probable, at 0.5 each."
    dead_end = in_logs(("x", [-math.inf, -math.inf]))
    assert "Every class rules out" in steps(dead_end)[Part.POSTERIOR].sentence
    assert lines(dead_end, Part.POSTERIOR)[0] == "P(a | x) = 0.5"


@pytest.mark.parametrize(
    ("name", "markdown", "latex"),
    [
        ("<b>x</b>", r"\<b\>x\</b\>", r"\textless{}b\textgreater{}x\textless{}/b\textgreater{}"),
        ("$a$", r"\$a\$", r"\$a\$"),
        ("R&D", r"R\&D", r"R\&D"),
        ("_x", r"\_x", r"\_x"),
        ("a|b\\", r"a\|b\\", r"a\textbar{}b\textbackslash{}"),
        ("[1] 5%", r"\[1\] 5%", r"{[}1] 5\%"),
        ("it's 日本語", "it's 日本語", "it's 日本語"),
    ],
)
def test_names_stay_text_in_every_copy(name, markdown, latex):
    working = Working(BayesTable([name, "b"], [0.5, 0.5], [("x", [0.9, 0.1])]))
    assert f"P({name}) = 0.5" in export.as_text(working)
    assert f"\n| {markdown} | 0.5 |" in export.as_markdown(working)
    assert f"\n{latex} & $0.5$" in export.as_latex(working)
    assert rf"P(\text{{{latex}}}) = 0.5" in export.as_latex(working)


@pytest.mark.parametrize("log", [-60, -800])
def test_latex_is_ascii_with_balanced_braces(log):
    latex = export.as_latex(
        in_logs(("x", [log, -math.inf]), ("y", [1, 0]), style=Style.PERCENTAGES)
    )
    assert latex.isascii()
    assert latex.count("{") == latex.count("}")


def test_latex_sets_fractions():
    line = steps(Working(TEST))[Part.POSTERIOR].worked[0]
    assert as_latex(line).endswith(r"= \frac{0.009}{0.108} \approx 0.0833")


def test_the_count_tree_of_the_test():
    tree = count_tree(shares(Working(TEST), 5))
    assert (tree.population, tree.counts, tree.matching) == (1000, (10, 990), (9, 99))
    assert not tree.is_rounded


def test_the_crowd_grows_until_the_rare_case_is_counted():
    rare = Diagnosis("sick", "1 in a million", "1", "0.99").solve()
    assert count_tree(shares(Working(rare), 2)).matching == (1, 10_000)


@pytest.mark.parametrize("seed", range(20))
def test_counts_add_up_and_areas_follow_the_posterior(seed):
    rng = random.Random(seed)
    count = rng.randint(2, 12)
    likelihoods = [F(rng.randint(1, 97), 97 * 10 ** (seed % 4)) for _ in range(count)]
    table = BayesTable(list("abcdefghijkl"[:count]), [F(1, count)] * count, [("x", likelihoods)])
    parts = shares(Working(table), 5)
    assert len(parts) == min(count, 5)
    tree, square = count_tree(parts), unit_square(parts)
    assert sum(tree.counts) == tree.population
    areas = [width * part.prior for width, part in zip(square.widths, parts, strict=True)]
    for part, matching, area in zip(parts, tree.matching, areas, strict=True):
        assert abs(matching - part.joint * tree.population) < 1
        assert area / sum(areas) == pytest.approx(part.posterior)


def test_only_a_tuned_factor_is_shown_as_weighted_whatever_its_name():
    seen = [("size = big, weight 0.10", [0.1, -0.2]), ("age = 3", [-1, -2])]
    table = BayesTable.from_logs(["a", "b"], [0.5, 0.5], seen)
    plain, tuned = Working(table), Working(with_weightings(table, ["weight 0.10", ""]))
    assert plain.heading(plain.columns[1]) == ("size = big, weight 0.10", "P(e₁ | H)")
    assert tuned.heading(tuned.columns[1]) == ("size = big", "weight 0.10")
    assert "Tuned mode's correction" in " ".join(tuned.remarks())
    assert "Tuned mode's correction" not in " ".join(plain.remarks())
