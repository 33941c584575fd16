"""Macro F1 of lists of labels, with pandas and scikit-learn's sparse matrices. Usage: sparse_labels.py FILE"""

import json
import sys

import pandas as pd
from sklearn.metrics import f1_score
from sklearn.preprocessing import MultiLabelBinarizer

table = pd.read_csv(sys.argv[1])
truth, predicted = ([json.loads(cell) for cell in table[name]] for name in ("labels", "predicted"))
binarizer = MultiLabelBinarizer(sparse_output=True).fit(truth + predicted)
print(
    json.dumps(
        {"f1": f1_score(binarizer.transform(truth), binarizer.transform(predicted), average="macro", zero_division=0)}
    )
)
