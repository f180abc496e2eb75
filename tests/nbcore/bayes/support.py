from nbcore.bayes.diagnosis import Diagnosis
from nbcore.bayes.formula import as_text
from nbcore.bayes.styles import Style
from nbcore.bayes.table import BayesTable
from nbcore.bayes.working import CLASSES, Working
from nbcore.wording.steps import steps

TEST = Diagnosis("sick", "1%", "90%", "90%").solve()
LOVE_DEAL = BayesTable(["Chris", "Sara"], [0.5, 0.5], [("love", [0.1, 0.5]), ("deal", [0.8, 0.2])])


def lines(working, part):
    return [as_text(line) for line in steps(working)[part].worked]


def in_logs(*observations, style=Style.DECIMALS):
    return Working(BayesTable.from_logs(["a", "b"], [0.5, 0.5], observations), style, CLASSES)
