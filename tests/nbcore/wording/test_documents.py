import math

import pytest

from nbcore.bayes.styles import Style
from nbcore.bayes.table import BayesTable
from nbcore.bayes.working import Stage, Working
from nbcore.wording import documents
from nbcore.wording.latex import formulas
from nbcore.wording.steps import steps
from tests.nbcore.bayes.support import TEST, in_logs


@pytest.mark.parametrize(
    ("name", "markdown", "latex"),
    [
        ("<b>x</b>", r"\<b\>x\</b\>", r"\textless{}b\textgreater{}x\textless{}/b\textgreater{}"),
        ("$a$", r"\$a\$", r"\$a\$"),
        ("R&D", r"R\&D", r"R\&D"),
        ("_x", r"\_x", r"\_x"),
        ("a|b\\", r"a\|b\\", r"a\textbar{}b\textbackslash{}"),
        ("[1] 5%", r"\[1\] 5%", r"{[}1] 5\%"),
        ("it's é", "it's é", r"it's \'{e}"),
    ],
)
def test_names_stay_text_in_every_copy(name, markdown, latex):
    working = Working(BayesTable([name, "b"], [0.5, 0.5], [("x", [0.9, 0.1])]))
    assert f"P({name}) = 0.5" in documents.as_text(working)
    assert f"\n| {markdown} | 0.5 |" in documents.as_markdown(working)
    assert f"\n{latex} & $0.5$" in documents.as_latex(working)
    assert rf"P(\text{{{latex}}}) = 0.5" in documents.as_latex(working)


@pytest.mark.parametrize("log", [-60, -800])
def test_latex_is_ascii_with_balanced_braces(log):
    latex = documents.as_latex(
        in_logs(("x", [log, -math.inf]), ("y", [1, 0]), style=Style.PERCENTAGES)
    )
    assert latex.isascii()
    assert latex.count("{") == latex.count("}")


def test_latex_sets_fractions():
    line = steps(Working(TEST))[Stage.POSTERIOR].worked[0]
    assert formulas.math(line).latex.endswith(r"= \frac{0.009}{0.108} \approx 0.0833")
