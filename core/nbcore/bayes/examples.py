"""Classic problems to start from. The last three are set in Allen Downey's *Think Bayes*."""

from dataclasses import dataclass

from nbcore.bayes.worksheet import Worksheet


@dataclass(frozen=True)
class Example:
    title: str
    story: str
    worksheet: Worksheet


EXAMPLES = (
    Example(
        "Who wrote “love deal”?",
        "Chris and Sara write equally many emails, but favour different words. "
        "An unsigned one says “love deal”. Who wrote it?",
        Worksheet(
            ("Chris", "Sara"), ("0.5", "0.5"), ("love", "deal"), (("0.1", "0.5"), ("0.8", "0.2"))
        ),
    ),
    Example(
        "Two bowls of cookies",
        "Bowl 1 holds 30 vanilla cookies and 10 chocolate; bowl 2 holds 20 of each. "
        "You reach into one without looking, and get vanilla. Which bowl was it?",
        Worksheet(("Bowl 1", "Bowl 2"), ("1/2", "1/2"), ("vanilla",), (("30/40", "20/40"),)),
    ),
    Example(
        "Which die was rolled?",
        "A friend picks one of five dice at random, rolls it out of sight, and calls out a 6. "
        "How many sides does the die have?",
        Worksheet(
            ("4 sides", "6 sides", "8 sides", "12 sides", "20 sides"),
            ("1/5",) * 5,
            ("rolls 6",),
            (("0", "1/6", "1/8", "1/12", "1/20"),),
        ),
    ),
    Example(
        "Monty Hall's three doors",
        "One of three doors hides a car. You pick door 1. The host, who always opens another "
        "door with no car behind it, opens door 3. Where is the car?",
        Worksheet(("Door 1", "Door 2", "Door 3"), ("1/3",) * 3, ("opens 3",), (("1/2", "1", "0"),)),
    ),
)
