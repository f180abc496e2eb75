"""One prediction, from the prior to the posterior: the typed case's, or else a tested row's."""

from collections.abc import Iterator

from nbcore.insight.explanation import Explanation, explain_prediction, explain_tested
from nbcore.insight.waterfall import Waterfall
from nbcore.model.cases import doubts, typed_case
from nbcore.model.predictions import classify
from nbcore.progress import Progress
from nbcore.wording import waterfall as wording
from nbcore.wording.explanation import gist, headline, tested_row
from nbgui.plots.canvas import short
from nbgui.report.markup import Html, grid, para, tag
from nbgui.report.matter import Matter

_BARS, _LETTERS = 12, 100
_KEY = "Each value multiplies or divides the odds. The last column is where they then stand."


def prediction(matter: Matter, progress: Progress) -> Iterator[Html]:
    explanation, sentence, remarks = _explained(matter, progress)
    waterfall = Waterfall(explanation, _BARS)
    yield para(sentence, "strong")
    yield para(" ".join(filter(None, [gist(explanation), *remarks])))
    yield tag("h3", wording.title(waterfall))
    headings = "Evidence", "Value", "Odds", wording.share_heading(waterfall)
    rows = [
        (short(x.name, _LETTERS), x.value, x.factor, x.so_far) for x in wording.lines(waterfall)
    ]
    yield grid(headings, rows, (40, 30, 17, 13), "llrr", "grid snug")
    has_others = len(explanation.model.classes) > 2
    yield para(f"{_KEY} {wording.footnote(waterfall)}" if has_others else _KEY, "note")


def _explained(matter: Matter, progress: Progress) -> tuple[Explanation, str, list[str]]:
    result = matter.result
    if matter.case:
        case = classify(result.model, typed_case(result.model, matter.case), progress)
        explanation = explain_prediction(case, 0)
        remarks = [each.message for each in doubts(case)]
        return explanation, headline(explanation, "A new case"), remarks
    entry = int(result.held_out.in_file_order[0])
    explanation = explain_tested(result, entry)
    caption = tested_row(result, entry, explanation)
    return explanation, caption.sentence, [caption.remark, caption.doubt]
