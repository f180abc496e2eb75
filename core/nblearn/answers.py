"""A lesson's question with a panel's values in it, ready to check a learner's answer."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from nbcore.messages import Refusal, quoted
from nblearn.branches import chosen
from nblearn.lesson import Question
from nblearn.marking import NO_ANSWER, Mark, Verdict, check_number, in_words
from nblearn.markup import Slot, as_plain, sole_name, split
from nblearn.panel import usual_reading
from nblearn.values import Quantity, Slip, Sort, Value, Values


@dataclass(frozen=True)
class Posed:
    """A question with a panel's present values in it."""

    answer: Value
    choices: tuple[str, ...]
    slips: tuple[Slip, ...]
    # The panel's values, which typed arithmetic may hold rounded.
    known: tuple[Value, ...] = ()

    def check(self, given: str) -> Verdict:
        if not self.choices and isinstance(self.answer, Quantity):
            return check_number(given, replace(self.answer, slips=self.slips), self.known)
        if not self.choices:
            return NO_ANSWER
        if not given:
            return Verdict(Mark.UNREADABLE, "Pick one of the answers first.")
        if given == self.answer:
            return Verdict(Mark.RIGHT, "Right.")
        if slip := next((each for each in self.slips if each.gives == given), None):
            return Verdict(Mark.SLIP, slip.says)
        return Verdict(Mark.WRONG, "Not that one. Try the hint.")

    @property
    def stated(self) -> str:
        """The answer in a sentence, to stand before its solution. A choice is ticked instead."""
        if self.choices or isinstance(self.answer, str):
            return ""
        return f"The answer is {in_words(self.answer)}."

    def check_sound(self) -> None:
        """Refuses a question that nobody could answer."""
        if self.choices and self.answer not in self.choices:
            raise Refusal(f"The answer {quoted(str(self.answer))} is not a choice. Add it to them.")
        if not self.choices and isinstance(self.answer, str):
            raise Refusal(f"The answer {quoted(self.answer)} is no number. Give it “choices”.")
        for slip in self.slips:
            if isinstance(slip.gives, str) and slip.gives not in self.choices:
                wanted = "one of the choices" if self.choices else "a number"
                raise Refusal(f"The slip {quoted(slip.gives)} can never match. Make it {wanted}.")


def pose(question: Question, values: Values) -> Posed:
    """`values` must hide nothing."""
    choices = [text for each in question.choices if (text := as_plain(each, values))]
    source, masked = chosen(question.answer, values), Values(values.by_name, question.hidden)
    read = as_plain if choices else _value_of
    answer = read(source, values)
    if choices and sole_name(source):
        choices.append(str(answer))  # The learner's inputs can lead to a tie that nobody listed.
    slips = []
    for wrong, says in question.slips.items():
        gives, said = read(chosen(wrong, values), values), as_plain(chosen(says, masked), values)
        if gives:
            slips.append(Slip(gives if isinstance(gives, str) else gives.number, said))
    known = () if isinstance(answer, str) else answer.slips
    every = tuple(values.by_name.values())
    return Posed(
        answer,
        tuple(dict.fromkeys(choices)),
        (*slips, *known, *_on_the_way(question, sole_name(source), values)),
        every,
    )


def _on_the_way(question: Question, asked: str | None, values: Values) -> Iterator[Slip]:
    """The results in the solution's lines before the value `asked` for. None is a mistake."""
    pieces = (each for line in question.working for each in split(chosen(line, values)))
    results = [each.name for each in pieces if isinstance(each, Slot) and each.is_result]
    for name in results[: results.index(asked)] if asked in results else ():
        if isinstance(value := values.by_name.get(name), Quantity) and not question.choices:
            yield Slip(value.number, "Right so far: that is a result on the way. Go on.", True)


def _value_of(source: str, values: Values) -> Value:
    """A panel's value, or a number that the lesson spells out."""
    if name := sole_name(source):
        return values.by_name.get(name, source)
    number = usual_reading(source)
    if number is None:
        return source
    is_whole = number.denominator == 1
    return Quantity(
        number, Sort.COUNT if is_whole else Sort.PROBABILITY if 0 < number < 1 else Sort.AMOUNT
    )
