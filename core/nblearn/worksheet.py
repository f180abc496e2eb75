"""Practice problems as a page to print, with the answer key starting on a sheet of its own."""

import re

from nbcore.bayes.formula import as_text
from nblearn.markup import as_formula, as_plain
from nblearn.panel import Panel
from nblearn.paper import NAME_LINE, table, text
from nblearn.practice import problem

MOST_PROBLEMS = 50
_NOTATION = re.compile(r" [=+×→←] |\([^()]{1,30}\)")
_NEW_PAGE = ' style="page-break-before: always"'


def worksheet(topic: str, seed: int, length: int, *, has_key: bool = True) -> str:
    """HTML for the first `length` problems that the Practice page gives for this topic and seed.

    The seed would let a class look the solutions up, so only the key has it.
    """
    problems, answers = [], []
    for at in range(length):
        step, example = problem(topic, seed, at + 1)
        panel, question = example.panel(example.inputs, {}), step.question
        assert question is not None
        asked = text(_unbroken(as_plain(f"{step.text} {question.ask}", panel.values)))
        rows = _rows(panel) if ("rows",) in step.show else ""
        problems.append(
            f"<h3>{text(step.title)}</h3><p>{asked}</p>{rows}"
            '<p align="right" style="margin-top: 68px">Answer: ____________________</p>'
        )
        title = f"{step.title}: {as_plain(question.answer, panel.values)}".replace("?:", "?")
        lines = [as_text(as_formula(each, panel.values)) for each in question.working]
        working = "<br>".join(map(text, [as_plain(question.solution, panel.values), *lines]))
        answers.append(f"<h3>{text(title)}</h3><p>{working}</p>")
    key = (
        f"<h1{_NEW_PAGE}>Answer key</h1><p>{text(topic)}, seed {seed}. Keep the seed from the "
        f"class: in Practice it shows these solutions.</p>{''.join(answers)}"
    )
    return (
        f"<h1>Practice with Bayes</h1><p>{text(topic)}. Give at least two significant digits.</p>"
        f"{NAME_LINE}{''.join(problems)}{key if has_key else ''}"
    )


def _unbroken(sentences: str) -> str:
    """No line ends inside a formula or a pair of numbers."""
    return _NOTATION.sub(lambda found: found[0].replace(" ", "\N{NO-BREAK SPACE}"), sentences)


def _rows(panel: Panel) -> str:
    assert panel.rows_to_send
    return table(panel.rows_to_send.heading, panel.rows_to_send.rows)
