"""What a change to the form is called in the Edit menu."""

from typing import NamedTuple

from nbcore.likelihoods.domains.word_options import WordOptions
from nbcore.messages import counted, quoted
from nbcore.model.recipe import IGNORE
from nbcore.wording.results import MODES
from nbgui.session.form import Form

_LETTERS = 30
_TYPED = {"typed_priors": "type the priors", "smoothing": "type the smoothing"}
_CHOSEN = {
    "weights": "choose how often a row counts",
    "groups": "choose the groups",
    "priors": "choose the priors",
}
# The options of a test that are typed or stepped through.
_NUMBERS = {"share": "test share", "repeats": "repeats", "folds": "folds", "seed": "seed"}


class Edit(NamedTuple):
    name: str
    # Whether it comes key by key, so that a run of them is one step.
    merges: bool = False


def edit_between(old: Form, new: Form) -> Edit:
    if (old.target, old.forced) != (new.target, new.forced):
        return Edit(f"make {quoted(new.target or '', _LETTERS)} the target")
    if columns := _column_edit(old, new):
        return Edit(columns)
    if old.words != new.words:
        return _words_edit(old.words, new.words)
    if old.tuned != new.tuned:
        return Edit(f"choose {MODES[new.tuned]}")
    if old.best_columns != new.best_columns:
        return Edit("find the best columns" if new.best_columns else "use every ticked column")
    for names, merges in ((_CHOSEN, False), (_TYPED, True)):
        for field, name in names.items():
            if getattr(old, field) != getattr(new, field):
                return Edit(name, merges)
    return _testing_edit(old, new)


def _testing_edit(old: Form, new: Form) -> Edit:
    if old.testing.way == new.testing.way:
        for option, noun in _NUMBERS.items():
            if old.testing.options[option] != new.testing.options[option]:
                return Edit(f"set the {noun}", True)
    return Edit("change the test" if old.testing != new.testing else "change a setting")


def _column_edit(old: Form, new: Form) -> str:
    marked = {name for option, names in old.marks.items() for name in names ^ new.marks[option]}
    if marked:
        return f"change the reading of {_columns(marked)}"
    names = {name for name, _ in old.kinds.items() ^ new.kinds.items()}
    if not (names := {name for name in names if old.kind(name) != new.kind(name)}):
        return ""
    if all(new.kind(name) == IGNORE for name in names):
        return f"untick {_columns(names)}"
    is_ticked = all(old.kind(name) == IGNORE for name in names)
    return f"{'tick' if is_ticked else 'change the kind of'} {_columns(names)}"


def _words_edit(old: WordOptions, new: WordOptions) -> Edit:
    if words := set(old.ignored) ^ set(new.ignored):
        which = quoted(min(words), _LETTERS) if len(words) == 1 else counted(len(words), "word")
        return Edit(f"{'ignore' if words <= set(new.ignored) else 'stop ignoring'} {which}")
    if old.least_count != new.least_count:
        return Edit("set the least count", True)
    return Edit("change how words are counted")


def _columns(names: set[str]) -> str:
    return quoted(min(names), _LETTERS) if len(names) == 1 else counted(len(names), "column")
