"""Problems to start from. The cookies, the dice and the doors are in Allen Downey's *Think Bayes*.

No question quotes a number of its table, so each stays true while those are changed.
"""

from dataclasses import replace
from typing import TypeVar

from nbcore.bayes.diagnosis import Diagnosis
from nbcore.bayes.observations import TypedObservation
from nbcore.bayes.outcomes import Outcomes
from nbcore.bayes.unknown import Unknown
from nbcore.bayes.worksheet import Worksheet

Posed = Diagnosis | Worksheet | Outcomes | Unknown
_Posed = TypeVar("_Posed", bound=Posed)
_seen = TypedObservation.of
_SIDES = (4, 6, 8, 12, 20)

DISEASE = Diagnosis(
    "sick",
    "1%",
    "90%",
    "90%",
    title="A test for a disease",
    question="You take a test that is good, but not perfect. What does its result tell you?",
)
LOVE_DEAL = Worksheet(
    ("Chris", "Sara"),
    ("0.5", "0.5"),
    (_seen("love", "0.1", "0.5"), _seen("deal", "0.8", "0.2")),
    title="Who wrote “love deal”?",
    question="Chris and Sara favour different words. An unsigned email says “love deal”. "
    "Who wrote it?",
)
WORDS = Outcomes(
    ("Chris", "Sara"),
    ("0.5", "0.5"),
    (*LOVE_DEAL.observations, _seen("life", "0.1", "0.3")),
    "love, deal",
    title="Who wrote these words?",
    question="The table says how often Chris and Sara use each word. Who wrote the ones seen?",
)
COIN = Unknown(
    title="Is the coin fair?",
    question="A coin is tossed, and the heads are counted. What share of all its tosses would be "
    "heads?",
)
EXAMPLES: tuple[Posed, ...] = (
    DISEASE,
    LOVE_DEAL,
    Worksheet(
        ("Bowl 1", "Bowl 2"),
        ("1/2", "1/2"),
        (_seen("vanilla", "30/40", "20/40"),),
        title="Two bowls of cookies",
        question="Two bowls hold vanilla and chocolate cookies. You reach into one without "
        "looking, and get vanilla. Which bowl was it?",
    ),
    Worksheet(
        ("Door 1", "Door 2", "Door 3"),
        ("1/3",) * 3,
        (_seen("opens 3", "1/2", "1", "0"),),
        title="Monty Hall's three doors",
        question="One of three doors hides a car. You pick door 1. The host, who always opens "
        "another door with no car behind it, opens door 3. Where is the car?",
    ),
    Worksheet(
        ("apple", "orange"),
        ("0.6", "0.4"),
        (TypedObservation("weight", (("150", "190"), ("20", "15")), "measurement", "170"),),
        title="A fruit on the scales",
        question="The weights of apples and of oranges each follow a bell curve. You weigh one "
        "fruit. Which is it?",
    ),
    WORDS,
    Outcomes(
        tuple(f"{sides} sides" for sides in _SIDES),
        ("1/5",) * len(_SIDES),
        tuple(
            _seen(str(face), *(f"1/{sides}" if face <= sides else "0" for sides in _SIDES))
            for face in range(1, max(_SIDES) + 1)
        ),
        "6",
        title="Which die was rolled?",
        question="A friend picks one of these dice, rolls it out of sight, and calls out each "
        "number. How many sides does it have?",
    ),
    COIN,
)


_TWO = ("A", "B"), ("1/2", "1/2")
BLANKS: dict[type, Posed] = {
    Diagnosis: Diagnosis("present", "50%", "90%", "90%"),
    Worksheet: Worksheet(*_TWO).with_new_observation(),
    Outcomes: Outcomes(*_TWO, (_seen("Outcome 1", *_TWO[1]), _seen("Outcome 2", *_TWO[1]))),
    Unknown: Unknown(successes="0", tries="0"),
}


def without_stale_story(posed: _Posed) -> _Posed:
    """An example's title and question go with its names. Words of the user's own stay."""
    for example in EXAMPLES:
        if (posed.title, posed.question) == (example.title, example.question):
            return posed if posed.names == example.names else replace(posed, title="", question="")
    return posed
