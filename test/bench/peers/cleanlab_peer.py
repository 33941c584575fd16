"""Lists likely wrong labels with pandas and cleanlab. Usage: cleanlab_peer.py FILE"""

import json
import sys

import numpy as np
import pandas as pd
from cleanlab.filter import find_label_issues

table = pd.read_csv(sys.argv[1], engine="pyarrow")
if "y_score" in table:
    probabilities = np.column_stack([1 - table["y_score"], table["y_score"]])
else:
    probabilities = table.filter(like="prob_").to_numpy()
rows = find_label_issues(
    table["y_true"].to_numpy(),
    probabilities,
    filter_by="confident_learning",
    return_indices_ranked_by="self_confidence",
)
print(json.dumps({"total": len(rows), "rows": (rows[:20] + 1).tolist()}))
