"""The functions that a formula may call: what each takes, and what it gives."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Function:
    name: str
    parameters: tuple[str, ...]
    purpose: str
    # So many of the last parameters may be left out; and so many may be repeated.
    optional: int = 0
    repeated: int = 0

    @property
    def usage(self) -> str:
        return f"{self.name}({', '.join([*self.parameters, *['…'] * bool(self.repeated)])})"

    def takes(self, count: int) -> bool:
        more = count - len(self.parameters)
        if more > 0:
            return bool(self.repeated) and more % self.repeated == 0
        return -more <= self.optional


def _function(usage: str, purpose: str, optional: int = 0, repeated: int = 0) -> Function:
    name, _, parameters = usage.removesuffix(")").partition("(")
    return Function(name, (*filter(None, parameters.split(", ")),), purpose, optional, repeated)


_FUNCTIONS = (
    _function("if(condition, then, otherwise)", "One value or the other"),
    _function("missing(column)", "Yes where the cell is missing"),
    _function("log(x)", "The natural logarithm"),
    _function("log10(x)", "The logarithm to base 10"),
    _function("exp(x)", "e to the power of x"),
    _function("sqrt(x)", "The square root"),
    _function("abs(x)", "The size, with no sign"),
    _function("round(x, decimals)", "Rounded, a half away from 0. Decimals may be left out", 1),
    _function("floor(x)", "Rounded down"),
    _function("min(a, b)", "The smaller"),
    _function("max(a, b)", "The larger"),
    _function("bands(x, cut)", "The range that x lies in. Each starts at its cut", 0, 1),
    _function("before(text, mark)", "The text before the first mark"),
    _function("after(text, mark)", "The text after the first mark"),
    _function("between(text, start, end)", "The text after the first start, up to the next end"),
    _function("left(text, count)", "The first characters"),
    _function("right(text, count)", "The last characters"),
    _function("contains(text, part)", "Yes where the text has that part"),
    _function("length(text)", "The number of characters"),
    _function("number(text)", "The text as a number, or missing if it is none"),
    _function("year(date)", "The year"),
    _function("month(date)", "The month, from 1 to 12"),
    _function("day(date)", "The day of the month"),
    _function("weekday(date)", "Monday to Sunday, which count as 1 to 7"),
    _function("hour(date)", "The hour of a date or a time, from 0 to 23"),
    _function("date(text, order)", 'The date, read in the order "dmy", "mdy" or "ymd"'),
    _function("relabel(column, old, new)", "Each old level under its new name", 0, 2),
    _function("pool(column, rest, kept)", "The kept levels, and one name for all the rest", 0, 1),
    _function("blank(column, value)", "Missing in place of these values", 0, 1),
    _function("fill(column, value)", "This value in place of a missing cell"),
    _function("row()", "The row's number in the file, in a filter or a correction"),
    _function("choose(n, k)", "The number of ways to pick k of n things"),
    _function("factorial(n)", "1 × 2 × … × n"),
    _function("normal(x, mean, sd)", "The height of a bell curve"),
    _function("poisson(k, rate)", "The chance of k events"),
    _function("binomial(k, n, p)", "The chance of k successes in n tries"),
    _function("beta(x, a, b)", "The height of a beta curve"),
)
FUNCTIONS = {each.name: each for each in _FUNCTIONS}
