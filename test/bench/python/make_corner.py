"""Writes the files that are large in classes, labels, ids or slices. Usage: make_corner.py KIND ROWS FILE"""

import json
import sys

import numpy as np
import polars as pl

kind, rows, path = sys.argv[1], int(sys.argv[2]), sys.argv[3]
rng = np.random.default_rng(0)
# A rival has the same truth and other predictions.
own = np.random.default_rng(2 if kind.endswith("-rival") else 1)


def mostly(truth, classes):
    return np.where(own.random(truth.shape) < 0.7, truth, own.integers(classes, size=truth.shape))


def json_lists():
    truth = rng.integers(4000, size=(rows, 2))

    def listed(pairs):
        return [json.dumps([f"L{label}" for label in dict.fromkeys(pair)]) for pair in pairs.tolist()]

    return {"labels": listed(truth), "predicted": listed(mostly(truth, 4000))}


def many_classes():
    truth = rng.integers(2000, size=rows)
    return {"label": truth, "predicted": mostly(truth, 2000)}


def scored_labels():
    truth = (rng.random((1000, rows)) < 0.02).astype(int)
    scores = (1 / (1 + np.exp(3 - 4 * truth - own.normal(size=truth.shape) * 1.3))).round(4)
    return {**{f"true_L{i}": truth[i] for i in range(1000)}, **{f"score_L{i}": scores[i] for i in range(1000)}}


def noisy_labels():
    truth = rng.integers(5, size=rows)
    odds = np.exp(own.normal(size=(5, rows)) + 3 * (np.arange(5)[:, None] == truth))
    given = np.where(rng.random(rows) < 0.05, rng.integers(5, size=rows), truth)
    return {"y_true": given, **{f"prob_{i}": column for i, column in enumerate(odds / odds.sum(axis=0))}}


def binary():
    truth = (rng.random(rows) < 0.2).astype(int)
    return {"y_true": truth, "y_score": 1 / (1 + np.exp(1.5 - 3 * truth - own.normal(size=rows) * 1.5))}


def text_ids():
    table = pl.DataFrame(
        {"id": [f"case-{number:016x}" for number in rng.integers(2**62, size=rows).tolist()], **binary()}
    )
    return table[own.permutation(rows)]


def many_slices():
    return {"store": "S" + pl.Series(rng.integers(max(2, rows // 10), size=rows)).cast(str), **binary()}


def tickets():
    kinds = {f"kind_{i}": "v" + pl.Series(rng.integers(3 + i, size=rows)).cast(str) for i in range(10)}
    amounts = {f"amount_{i}": rng.lognormal(3, size=rows).round(2) for i in range(10)}
    words = ["w" + pl.Series((5000 ** rng.random(rows)).astype(int)).cast(str) for _ in range(12)]
    has_word = rng.random(rows) < 0.03
    words[5] = words[5].scatter(np.flatnonzero(has_word), "ApplePay")
    text = pl.select(pl.concat_str(words, separator=" ")).to_series()
    is_weak = has_word | ((kinds["kind_0"] == "v1") & (kinds["kind_1"] == "v2")).to_numpy()
    truth = (rng.random(rows) < 0.2).astype(int)
    lead = np.where(is_weak, 0, 2) * (2 * truth - 1)
    return {
        **kinds,
        **amounts,
        "text": text,
        "y_true": truth,
        "y_score": 1 / (1 + np.exp(-lead - 1.5 * own.normal(size=rows))),
    }


makers = {
    make.__name__.replace("_", "-"): make
    for make in (json_lists, many_classes, scored_labels, noisy_labels, text_ids, many_slices, tickets)
}
pl.DataFrame(makers[kind.removesuffix("-rival")]()).write_csv(path)
