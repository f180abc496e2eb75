"""What a report is asked to say, beside the result itself."""

from dataclasses import dataclass
from typing import Literal

from nbcore.messages import Refusal

Section = Literal["summary", "scores", "columns", "example", "method", "repeat", "parameters"]
SECTIONS: dict[Section, tuple[str, str]] = {
    "summary": ("The first page", "The verdict, mistakes or gain, main columns, rivals and doubts"),
    "scores": ("The test in detail", "Each measure, the mistakes, each class and the curves"),
    "columns": ("The columns", "Their ranking, and pictures of those that matter most"),
    "example": ("One prediction, explained", "The case typed in Predict, or else a tested row"),
    "method": ("Data and choices", "How the table was read and prepared, and every notice"),
    "repeat": ("How to repeat it", "The command, and the same in Python"),
    "parameters": ("Appendix: parameters", "The fitted numbers, for each column and class"),
}
"""In the report's order, each with its title and what it holds."""
# In characters. The first page has room for no more.
LONGEST = {"title": 120, "author": 80, "conclusion": 1000}


@dataclass(frozen=True)
class Brief:
    """It holds whatever is typed; `check` says whether a report can be made of that."""

    title: str = ""
    author: str = ""
    conclusion: str = ""
    sections: tuple[Section, ...] = ("summary", "scores", "columns", "method", "repeat")
    # The target and the table that the title and the conclusion were written about.
    subject: str = ""

    @property
    def is_typed(self) -> bool:
        return bool(self.title or self.author or self.conclusion)

    def check(self) -> None:
        if not self.sections:
            raise Refusal("A report needs at least one section. Choose one.")
        for name, most in LONGEST.items():
            if (length := len(getattr(self, name).strip())) > most:
                raise Refusal(
                    f"The {name} has {length:,} characters, and the first page has room for "
                    f"{most:,}. Shorten it."
                )


USUAL = Brief()
