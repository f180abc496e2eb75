"""What formulas give on awkward cells, and that nothing but a value or a refusal comes of any."""

import math
import random

import pandas as pd
import pytest
from scipy import stats

from nbcore import Derive, Refusal, Where
from nbcore.formulas.functions import FUNCTIONS
from nbcore.preparing.applying import apply_steps
from nbcore.preparing.prepared import Marks, check_steps
from tests.nbcore.preparing.support import made, pasted, people, prepared
from tests.support import said, values

ONE = pd.DataFrame({"x": [1.0]})
FUZZ_TURNS = 1200


def test_constants():
    for formula, expected in {
        "0.7^7 * 0.3^3": 0.7**7 * 0.3**3,
        "-2^2 + 2^3^2 + 2**-1": -4 + 512 + 0.5,
        "8 ÷ 2 × 2 − 1 - 1": 6,
        "5% * PI": 0.05 * math.pi,
        "round(2.5) + round(-0.5) + round(1.005, 2) + round(1250, -2)": 3 - 1 + 1.01 + 1300,
        "normal(1, 2, 3)": stats.norm.pdf(1, 2, 3),
        "poisson(3, 2.5) + poisson(0, 0)": stats.poisson.pmf(3, 2.5) + 1,
        "binomial(7, 10, 0.6) + binomial(3, 2, 0.5)": stats.binom.pmf(7, 10, 0.6),
        "beta(0.3, 8, 4) + beta(0, 1, 1) + beta(2, 2, 2)": stats.beta.pdf(0.3, 8, 4) + 1,
    }.items():
        assert made(ONE, formula) == [pytest.approx(expected, rel=1e-12)], formula


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ("9^9^9^9", "has no value, or one past 1e\\+140"),
        ("Agee + 1", "Did you mean “age”"),
        ("fare + 1", "Did you mean “\\[fare paid\\]”"),
        ("port = S", "is no column"),
        ("port * 2", "“port” \\(at character 1\\) holds “.”, which is no number"),
        ("if(age, 1, 2)", "neither yes nor no"),
        ("start + 1", "holds dates"),
        ("year(port)", "which is no date"),
        ("bands(age, 65, 18)", "“18” .* is not above 65"),
        ("bands(age, kin)", "must be a fixed number"),
        ('relabel(port, "S", "a", "s", "b")', "is given twice"),
        ('port = ""', "Ask with missing"),
        ("row()", "a new case has no such number"),
    ],
)
def test_a_refusal_names_the_part(formula, words):
    with pytest.raises(Refusal, match=words):
        made(people(0), formula)


def test_a_code_for_no_answer_is_missing_unless_it_is_asked_for():
    frame = pd.DataFrame({"age": [-999.0, *range(20, 60, 2)], "days": [999.0, *range(20)]})
    for formula in (
        *("age + 1", "age < 30", "age < 18", "bands(age, 18, 65)", "bands(days, 5, 85)"),
        *("days > 5", "days > 85", 'relabel(days, 0, "a")'),
    ):
        assert made(frame, formula)[0] is None, formula
    for formula in ("missing(age)", "age = -999", "age < 0", "days = 999", "days > 900"):
        assert made(frame, formula)[:2] == ["yes", "no"], formula
    assert made(frame, 'relabel(days, 999, "never")')[:2] == ["never", "0"]
    assert made(frame, "bands(days, 5, 999)")[:2] == ["999 or more", "under 5"]
    step, source = [Derive("made", "age + days")], prepared(frame, Where("yes")).source
    literal = apply_steps(source, step, Marks(as_is=frozenset(["age", "days"])))
    assert values(literal)["made"][:2] == [0, 20]
    no_zeros = apply_steps(literal, step, Marks(zeros_missing=frozenset(["days"])))
    assert values(no_zeros)["made"][:3] == [None, None, 23]


def test_cells_as_people_type_them():
    text = (
        "paid;rate;flag;zip;at;size\n"
        "1.234,5 €;12%;TRUE;00210;9:30;3\n"
        "2,5 €;7%;false;10001;14:05;n.k.\n3 €;50%;TRUE;00210;23:59;5\n"
        "4 €;5%;false;00211;8:00;6\n"
    )
    for formula, expected in {
        "paid * 2": [2469, 5, 6, 8],
        "rate > 10%": ["yes", "no", "yes", "no"],
        "flag = yes": ["yes", "no", "yes", "no"],
        "flag + 1": [2, 1, 2, 1],
        'zip = "00210"': ["yes", "no", "yes", "no"],
        "left(zip, 2)": ["00", "10", "00", "00"],
        'at >= "14:05"': ["no", "yes", "yes", "no"],
        "hour(at)": [9, 14, 23, 8],
        'size = "N.K."': ["no", "yes", "no", "no"],
    }.items():
        assert made(text, formula) == expected, formula


def test_a_blank_tick_box_is_no():
    text = "a,b,c\nx,yes,1\n,yes,\nx,,\n,,1\n"
    for formula, expected in {
        "a + b + c": [3, 1, 1, 1],
        "a or b": ["yes", "yes", "yes", "no"],
        'a = "no"': ["no", "yes", "no", "yes"],
        "missing(a)": ["no", "yes", "no", "yes"],
        'relabel(a, "x", "bought")': ["bought", "no", "bought", "no"],
    }.items():
        assert made(text, formula) == expected, formula


def test_rounding_decides_no_comparison():
    frame = pd.DataFrame({"a": [0.7, 5.1, 1e15], "b": [0.1, -3.6, 1]})
    for formula, expected in {
        "a + b >= 0.8": ["yes", "yes", "yes"],
        "a + b = 1.5 or a + b = 1e15": ["no", "yes", "no"],
        "bands(a + b, 0.8, 1.5)": ["0.8 to under 1.5", "1.5 or more", "1.5 or more"],
        "floor((a + b) * 10)": [8, 15, 1e16 + 10],
    }.items():
        assert made(frame, formula) == expected, formula


def test_a_filled_column_keeps_its_type():
    text = "n,t,d\n1,9:10,2024-01-31 09:00\n,8:00,\n3,10:20,2024-02-01 09:00\n4,,\n"
    steps = (
        Derive(x, f'fill({x}, "{y}")') for x, y in (("n", "0"), ("t", "9:30"), ("d", "2024-01-01"))
    )
    table = prepared(text, *steps)
    assert [each.type for each in table.columns] == ["number", "time", "date"]
    assert table.column("t").numbers().values[3] == 9.5
    assert made(text, 'd <= "2024-01-31"') == ["yes", None, "no", None]


def test_many_steps_on_one_column():
    steps = [Derive("age", "blank(" * 9 + "age" + ", 1)" * 9)] * 200
    assert len(list(prepared(people(0, 5), *steps).typed_rows())) == 5


def test_dates_in_any_clear_spelling():
    for first, second in (
        ("31/01/2024", "02/03/2024"),
        ("1/31/24", "3/2/24"),
        ("31 Jan 2024", "March 2, 2024"),
        ("31.01.2024 00:00", "02.03.2024 00:00"),
        ("2024-01-31T00:00:00+01:00", "2024-03-02T00:00:00+01:00"),
        ("20240131", "20240302"),
        ("45322", "45353"),
    ):
        text = f"date;x\n{first};1\n{second};2\n{second};3\n"
        assert made(text, "month(date) * 100 + day(date)") == [131, 302, 302], first
        assert made(text, 'round(date - "2024-01-01")') == [30, 61, 61], first
    unclear = "date,x\n01/02/2024,1\n03/04/2024,2\n"
    with pytest.raises(Refusal, match='order of day and month is not clear.*date\\(…, "dmy"\\)'):
        made(unclear, "month(date)")
    assert made(unclear, 'month(date(date, "dmy"))') == [2, 4]
    assert made("paid,x\n45322,1\n45353,2\n", "day(paid)") == [31, 2]
    zones = "a,b\n2024-01-01T12:00:00Z,2024-01-01T12:00:00-06:00\n"
    assert made(zones, "b - a") == [0.25]


def test_lost_values_and_unknown_labels_are_told():
    frame = pd.DataFrame({"a": [1.0, 0, 0, None], "sex": ["f", "m", "m", "f"]})
    assert "“1 / a” has no value in 2 rows" in said(prepared(frame, Derive("b", "1 / a")))
    assert "1 row goes because a cell is missing" in said(prepared(frame, Where("a < 1")))
    assert not said(prepared(frame, Derive("b", "if(a = 0, 0, 1 / a)")))
    assert "No row has “male” in “sex”" in said(prepared(frame, Derive("b", 'sex = "male"')))


def test_fuzz():
    """Sound formulas, and the same with characters changed."""
    table = pasted(
        "n,t,d,at,b,code,empty,rate\n1.5,a b,2024-01-31,9:30,yes,007,,5%\n"
        "-999,,1/2/2024,,no,8,,\n"
        "0,É,x,25:00,,9,,0%\n,a b,2024-02-29 23:00,0:00,yes,007,,<1%\n"
        "4,3,2024-03-01,1:00,no,8,,9%\n"
    )
    leaves = [*table.names, "0", "-1", "2.5", "1e140", '"a"', '""', '" "', '"dmy"', '"9:30"', "yes"]
    signs = ["+", "-", "*", "/", "^", "=", "!=", "<", ">=", " and ", " or "]
    chance = random.Random(0)

    def formula(depth):
        if not depth or chance.random() < 0.3:
            return chance.choice(leaves)
        if chance.random() < 0.4:
            return f"({formula(depth - 1)}{chance.choice(signs)}{formula(depth - 1)})"
        function = chance.choice(list(FUNCTIONS.values()))
        count = len(function.parameters) + function.repeated * chance.randrange(2)
        arguments = [formula(depth - 1 if at == 0 else chance.randrange(2)) for at in range(count)]
        return f"{function.name}({','.join(arguments)})"

    sound = 0
    for turn in range(FUZZ_TURNS):
        text = formula(chance.randint(1, 3))
        if turn % 4 == 0:
            at = chance.randrange(len(text))
            text = (
                text[:at] + chance.choice("()[]\"',.%e\0\n²٣{\\") + text[at + chance.randrange(2) :]
            )
        try:
            result = apply_steps(table, [Where(text) if turn % 5 == 0 else Derive("made", text)])
            check_steps(result)
        except Refusal as refusal:
            assert refusal.message.endswith((".", "?")), text
            continue
        sound += 1
        column = result.columns[-1]
        assert len(column.missing()) == len(result) == len(list(result.typed_rows())), text
        assert [not column.shown(row) for row in range(len(result))] == list(column.missing()), text
        assert not column.is_numeric or not column.numbers().span.size > 1e140, text
    assert sound > FUZZ_TURNS / 8
