"""LaTeX is checked by its spelling everywhere, and by compiling it where pdflatex is installed."""

import math
import shutil
import subprocess
from dataclasses import replace

import pytest

from nbcore.bayes.examples import EXAMPLES
from nbcore.bayes.formula import Ratio, Words
from nbcore.bayes.styles import Style
from nbcore.bayes.table import BayesTable
from nbcore.bayes.working import Working
from nbcore.wording import problems
from nbcore.wording.documents import as_latex
from nbcore.wording.latex import formulas, symbols
from nbcore.wording.latex.text import prose, text
from nbgui.session.problem import Problem

NOTATION = [
    (("σ × √(2 × π)",), r"\sigma \times \sqrt{2 \times \pi }"),
    (("√(", Ratio(("1",), (Words("a)"),)), ")"), r"\sqrt{\frac{1}{\text{a)}}}"),
    (("exp(−(x − μ)² ÷ 2)",), r"\exp (-(x - \mu )^{2} \div 2)"),
    (("λ^k × 0.7^(10 − 7) ÷ 3!",), r"\lambda ^{k} \times 0.7^{10 - 7} \div 3!"),
    (("2×10⁻⁵^3 + e₁²",), r"2\times 10^{-5}{}^{3} + e_{1}^{2}"),
    (("1,200 + √(5%",), r"1{,}200 + \sqrt{5\%}"),
]


def table(hypotheses, observations):
    count = len(hypotheses)
    seen = [
        (name, [f"{row + 1}/{count + 7 * at + 6}" for row in range(count)])
        for at, name in enumerate(observations)
    ]
    return BayesTable(hypotheses, [f"1/{count}"] * count, seen)


@pytest.mark.parametrize(
    ("name", "latex"),
    [
        ("θ ≥ 0.5", r"$\theta$ $\ge$ 0.5"),
        ("H₀ → x²⁺", r"H$_{0}$ $\rightarrow$ x$^{2+}$"),
        ("Gauß, Ñu, x̄, θ̂", r"Gau\ss{}, \~{N}u, \={x}, $\hat{\theta}$"),
        ("a ≠ b ≰ c", r"a $\ne$ b $\not\le$ c"),
        ("a--b\x00\n½", "a-{}-b 1/2"),
        ("🎲", r"{\scriptsize[U+1F3B2]}"),
    ],
)
def test_names(name, latex):
    assert text(name).latex == latex


@pytest.mark.parametrize(("formula", "latex"), NOTATION)
def test_our_notation(formula, latex):
    assert formulas.math(formula).latex == latex


def test_long_names_become_symbols_that_a_key_explains():
    long = "the coin that was found under the old sofa"
    latex = as_latex(Working(table([long, "fair"], ["heads", long + " lands"])))
    assert f"H$_{{1}}$ is ``{long}''." in latex and f"e$_{{2}}$ is ``{long} lands''." in latex
    assert r"P(H_{2} \mid E)" in latex and rf"\text{{{long}" not in latex


def test_a_wide_table_is_cut_and_loses_no_number():
    working = Working(table([f"die {n}" for n in range(12)], list("abcdef")), Style.FRACTIONS)
    pieces = as_latex(working).partition(r"\paragraph")[0]
    assert pieces.count(r"\begin{tabular}") > 1
    for row in range(12):
        assert all(f"${working.factor(row, at).text}$" in pieces for at in range(6))


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="pdflatex is not installed")
def test_it_compiles_with_amsmath_alone_and_fits_the_page(tmp_path):
    odd = ["θ ≥ 0.5", "H₀", "[a] *b* \\ {#$%&_~^}", "日本語 🎲 ж", "\x00\x1b\u202e\u0301ą ǘ ẞ þ"]
    long = ["W" * 300, "a very long name " * 12, "日" * 90, "W" * 10]
    seen = [f"observation {n}" for n in range(6)]
    logs = [(name, [-123456.7, -2e12, -math.inf]) for name in seen]
    tables = [
        table(odd, odd),
        table(odd[:2], odd[:2]),
        table(long, long),
        table(["W" * 10, "m" * 10], ["M" * 10]),
        table(["Chris", "Sara"], seen),
        table([f"hypothesis {n}" for n in range(12)], seen),
        table([f"{n}" for n in range(60)], ["x"]),
        BayesTable.from_logs(["W" * 10, "b", "c"], [1 / 3] * 3, logs),
    ]
    parts = [as_latex(Working(each, style)) for each in tables for style in Style]
    counts = EXAMPLES[4].with_new_observation("count").with_new_observation("successes")
    for posed in (*EXAMPLES, replace(EXAMPLES[0], wanted="50%"), counts.with_cell(-2, 2, odd[0])):
        solution = Problem().with_posed(posed).solve()
        working = Working(solution.table)
        parts.append(as_latex(working, problems.extras(posed, solution, working)))
    parts.append(formulas.display(formula for formula, _ in NOTATION))
    signs = [
        *symbols.MATH,
        *symbols.TEXT,
        *map(chr, range(0x250)),
        *map(chr, range(0x2000, 0x2200)),
    ]
    signs += [base + mark for base in "aθ" for mark in symbols.ACCENTS]
    lines = (prose(" ".join(signs[at : at + 50])) for at in range(0, len(signs), 50))
    parts.append("\\raggedright " + "\n\n".join(lines))
    body = "\n\n".join(parts)
    source = (
        rf"\documentclass{{article}}\usepackage{{amsmath}}\begin{{document}}{body}\end{{document}}"
    )
    (tmp_path / "working.tex").write_text(source, encoding="utf-8")
    command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "working.tex"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, check=False)
    log = (tmp_path / "working.log").read_text(encoding="latin-1")
    assert run.returncode == 0, log[-2000:]
    assert "Overfull" not in log and "Missing character" not in log
