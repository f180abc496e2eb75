import pandas as pd
from sklearn import datasets

MATRIX, TRUTH = datasets.load_iris(return_X_y=True)

IRIS = pd.DataFrame(MATRIX).add_prefix("x").assign(y=TRUTH)
