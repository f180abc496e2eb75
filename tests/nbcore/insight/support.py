import nbcore
from nbcore.insight.explanation import explain_prediction
from nbcore.model.cases import typed_case


def explained(model, **case):
    return explain_prediction(nbcore.predict(model, typed_case(model, case)), 0)
