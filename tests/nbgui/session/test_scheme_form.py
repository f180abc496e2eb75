from dataclasses import dataclass, replace

import pytest

from nbcore import Holdout, Refusal
from nbcore.evaluation.schemes import SCHEMES
from nbgui.session.scheme_form import SchemeForm, ways
from tests.nbcore.evaluation.last_rows import LastRows


@dataclass(frozen=True, kw_only=True)
class Later(LastRows):
    when: str
    share: float = 0.5


@pytest.fixture(autouse=True)
def registered():
    SCHEMES.append(Later)
    yield
    SCHEMES.remove(Later)


@pytest.mark.parametrize("scheme", [Holdout(), Later(when="day")], ids=repr)
def test_schemes_that_share_an_option_keep_their_own_defaults(scheme):
    assert SchemeForm.of(scheme).scheme() == scheme


def test_an_option_with_no_default_must_be_chosen():
    form = replace(SchemeForm.of(Holdout()), way=ways()[-2])
    with pytest.raises(Refusal, match="No when is chosen yet"):
        form.scheme()
    assert form.with_options(when="day").scheme().when == "day"
