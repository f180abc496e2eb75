"""A learner's results as a page to print or hand in."""

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import date

from nbcore.messages import counted
from nblearn.paper import NAME_LINE, table, text
from nblearn.progress import Outline, Standing

_KEY = (
    "“Solved” is a right answer that was given before the solution had been shown. "
    "Hints and wrong tries are not counted."
)


def results_page(
    lessons: Sequence[tuple[Outline, Sequence[Standing]]],
    practice: Mapping[str, tuple[int, int]],
    day: date,
) -> str:
    """HTML. `practice` gives, for each topic, how many problems were solved and how many shown."""
    rows, details, total = [], [], Counter[Standing]()
    for outline, standings in lessons:
        steps = list(zip(outline.steps, standings, strict=True))
        asked = Counter(standing for title, standing in steps if title in outline.questions)
        total += asked
        tally = (asked[each] for each in (Standing.SOLVED, Standing.SHOWN, Standing.DONE))
        rows.append((outline.title, *map(str, (asked.total(), *tally, asked[Standing.NOT_DONE]))))
        if any(each is not Standing.NOT_DONE for each in standings):
            lines = [
                (f"{at}. {title}{' (optional)' * (title in outline.optional)}", each.value)
                for at, (title, each) in enumerate(steps, 1)
            ]
            details.append(f"<h3>{text(outline.title)}</h3>{table(('Step', 'Result'), lines)}")
    overview = [("Lesson", "Questions", "Solved", "Shown", "Done earlier", "Not done"), *rows]
    if not total[Standing.DONE]:
        overview = [(*row[:4], row[5]) for row in overview]
    tried = [(topic, *map(str, counts)) for topic, counts in practice.items()]
    practised = f"<h3>Practice</h3>{table(('Topic', 'Solved', 'Shown'), tried)}" if tried else ""
    return (
        f"<h1>My results in Bayes</h1><p>{day.isoformat()}</p>{NAME_LINE}"
        f"<p><b>Solved {total[Standing.SOLVED]} of {counted(total.total(), 'question')}, "
        f"and had the solution shown for {total[Standing.SHOWN]}.</b> {_KEY}</p>"
        f"{table(overview[0], overview[1:])}{practised}{''.join(details)}"
    )
