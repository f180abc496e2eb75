"""Practice problems as a page to print, with the answer key starting on a sheet of its own."""

import html

from nbcore.bayes.formula import as_text
from nblearn.markup import as_formula, as_plain
from nblearn.practice import problem

MOST_PROBLEMS = 50
_A_PAGE = 5
_NEW_PAGE = ' style="page-break-before: always"'


def worksheet(topic: str, seed: int, length: int) -> str:
    """HTML for the first `length` problems that the Practice page gives for this topic and seed."""
    problems, answers = [], []
    for at in range(length):
        step, example = problem(topic, seed, at + 1)
        values, question = example.panel(example.inputs, {}).values, step.question
        assert question is not None
        asked = _text(as_plain(f"{step.text} {question.ask}", values))
        problems.append(
            f"{_heading(step.title, at)}<p>{asked}</p>"
            '<p align="right" style="margin-top: 68px">Answer: ____________________</p>'
        )
        title = f"{step.title}: {as_plain(question.answer, values)}".replace("?:", "?")
        lines = [as_text(as_formula(each, values)) for each in question.working]
        working = "<br>".join(map(_text, [as_plain(question.solution, values), *lines]))
        answers.append(f"{_heading(title, at)}<p>{working}</p>")
    source = f"<p>{_text(topic)}, seed {seed}."
    return (
        f"<h1>Practice with Bayes</h1>{source} Give at least two significant digits.</p>"
        f"<p>Name: ________________________________</p>{''.join(problems)}"
        f"<h1{_NEW_PAGE}>Answer key</h1>{source}</p>{''.join(answers)}"
    )


def _heading(title: str, at: int) -> str:
    """Pages are broken by count, so that no problem is cut in two."""
    return f"<h3{_NEW_PAGE if at and at % _A_PAGE == 0 else ''}>{_text(title)}</h3>"


def _text(text: str) -> str:
    return html.escape(text, quote=False)
