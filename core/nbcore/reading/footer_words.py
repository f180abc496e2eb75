"""How the lines under a table tend to start."""

import re

from nbcore.reading.dialect import Record
from nbcore.tables.numbers import is_number

TOTAL = re.compile(r"(?:grand |sub)?(?:totals?|totale|totaal|sum|summe|gesamt|average|mean):?")
STATISTIC = re.compile(
    rf"{TOTAL.pattern}|(?:avg|median|min(?:imum)?|max(?:imum)?|count|n|%?cv|%?rsd|sd|sem"
    r"|std|st(?:d|andard)?\.? ?dev(?:iation)?)\.?:?"
)
# As in `Operator: Ann`. A film's title may look the same.
CAPTION = re.compile(r"[^\W\d][\w .()/-]{1,30}:(?:\s|$)")
NOTE_MARK = re.compile(
    r"""
      (?i:(?:(?:foot)?note|(?:data\s)?source|remark|comment|legend|key|abbreviation|disclaimer
        |n\.?b\.?|quelle|hinweis|anmerkung|fuente|fonte|nota|bron)s?\s*(?:\d?:|$))
    | [^\W\d][\w .()/-]{1,30}:$                         # Exported:
    | (?:[*†‡§¹²³©]+|\(\w{1,2}\)|\[\w{1,2}\]|\d[)/])   # * Provisional figures
      \s*[^\W\d]\S*\s+\S
    | (?:\d{1,2}|[a-z])\.?\s+[^\W\d]\S*\s.*\.$         # 1. Provisional figures.
    | \*+\s*[^\W\d]{4} | ©
    | (?i:(?:generated|exported|downloaded|printed|retrieved)\s(?:(?:on|by|at|from|with)\b|\d))
    | (?i:copyright\s|\W*end\sof\s(?:data|file|report|export|table|run)\b)
    | \(\d+\s(?:rows?|row\(s\))(?:\saffected)?\)$      # As databases end their output.
    | \[[A-Za-z][\w ]+\]$                              # The title of a section.
    """,
    re.VERBOSE,
)


def summary_label(line: Record, labels: re.Pattern[str] = STATISTIC) -> str:
    """The line's label, if it is one of these and has numbers alone beside it."""
    label, *rest = [cell.strip() for cell in line.cells if cell.strip()] or [""]
    return label if labels.fullmatch(label.lower()) and rest and all(map(is_number, rest)) else ""
