"""These need no library but pytest."""

import array
import json
import pickle
import subprocess
import sys
from pathlib import Path

import cutoff_eval as ce
import pytest


def counts(truth, scores, threshold):
    flagged = [label for label, score in zip(truth, scores, strict=True) if score >= threshold]
    return sum(flagged), len(flagged) - sum(flagged)


def test_evaluates_lists_at_a_goal(arrays):
    truth, scores = arrays
    model = ce.evaluate(y_true=truth, y_score=scores, goal="precision=0.9", top=[20]).models[0]
    tp, fp = counts(truth, scores, model.threshold)
    assert (model.tp, model.fp, model.recall) == (tp, fp, tp / sum(truth))
    assert model.precision >= 0.9
    assert model.average_precision == model["averagePrecision"]
    assert model.precision_at_k[20] == sum(label for _, label in sorted(zip(scores, truth, strict=True))[-20:]) / 20


def test_a_file_gives_the_json_of_the_command(examples):
    command = [Path(sys.executable).with_name("cutoff"), "evaluate", examples / "spam.csv", "--json"]
    printed = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    assert ce.evaluate(examples / "spam.csv").models == printed["models"]


def test_the_command_passes_on_its_exit_status(examples):
    command = [sys.executable, "-m", "cutoff_eval", "check", examples / "spam.csv", "--min", "f1=0.99"]
    assert subprocess.run(command, capture_output=True, check=False).returncode == 1


@pytest.mark.parametrize("wrap", [list, lambda scores: array.array("d", scores)])
def test_floats_arrive_exactly(wrap):
    scores = [0.1 + 0.2, 0.3, 5e-324, 1 / 3]
    result = ce.errors(y_true=[0, 0, 0, 1], y_score=wrap(scores), threshold=5e-324)
    assert [row.score for row in result.rows] == scores[:3]


def test_an_option_takes_a_column_by_name_or_by_value(arrays):
    truth, scores = arrays
    sites = ["north", "south"] * 200
    by_value = ce.evaluate(y_true=truth, y_score=scores, slice=sites)
    by_name = ce.evaluate(y_true=truth, y_score=scores, site=sites, slice=["site"])
    in_table = ce.evaluate({"site": sites, "a": truth, "b": scores}, y_true="a", y_score="b", slice=["site"])
    for result in (by_value, by_name, in_table):
        north = next(part for part in result.models[0].slices if part.value == "north")
        assert (north.tp, north.fp) == counts(truth[::2], scores[::2], 0.5)
    weighted = ce.evaluate(y_true=truth, y_score=scores, weight=[1.5, 0.0] * 200).models[0]
    assert weighted.recall == pytest.approx(north.recall)


def test_finds_a_weak_slice_and_where_a_model_got_worse(arrays):
    truth, scores = arrays
    sites = ["north", "south", "east", "west"] * 100
    broken = [1 - score if site == "east" else score for site, score in zip(sites, scores, strict=True)]
    old, new = ({"id": list(range(400)), "site": sites, "y_true": truth, "y_score": run} for run in (scores, broken))
    (found,) = ce.evaluate(new, find_slices=True).models[0].weak_slices
    assert (found.where, found.rows) == (["site=east"], 100)
    assert ce.compare(old, new, find_slices=True).comparisons[0].weak_slices[0].where == ["site=east"]


def test_lists_a_suspect_label_and_applies_its_correction(arrays, tmp_path):
    truth, scores = arrays
    table = {"id": [f"t{row}" for row in range(401)], "y_true": [*truth, 0], "y_score": [*scores, 1.0]}
    suspect = ce.errors(table, cell="suspect").rows[0]
    assert (suspect.cells.id, suspect.suggested) == ("t400", "1")
    path = tmp_path / "corrections.jsonl"
    path.write_text('{"cutoffCorrections": 1, "key": "id"}\n{"id": "t400", "was": "0", "label": "1"}\n')
    result = ce.evaluate(table, corrections=path, threshold=0.5)
    assert result.corrections.relabelled == 1
    assert (result.models[0].tp, result.models[0].fp) == counts([*truth, 1], table["y_score"], 0.5)


def test_reads_rankings_and_spans_from_records():
    queries = [{"retrieved": ["a", "b"], "relevant": ["b"]}, {"retrieved": ["c", "d"], "relevant": ["c"]}]
    assert ce.evaluate(queries).models[0].mean_reciprocal_rank == 0.75
    spans = ce.evaluate(y_true=[["B-PER", "I-PER", "O"], ["B-LOC"]], y_pred=[["B-PER", "O", "O"], ["B-LOC"]])
    assert (spans.task, spans.models[0].f1) == ("spans", 0.5)


def test_takes_the_labels_as_a_second_table():
    ids = [2**60 + offset for offset in range(4)]
    labels = {"id": ids[::-1], "label": [0, 0, 1, 1]}
    result = ce.evaluate({"id": ids, "score": [0.9, 0.8, 0.2, 0.1]}, labels=labels)
    assert (result.models[0].f1, result.reading.labels) == (1, "labels")


def test_compares_tables_by_name_and_models_of_one_table(arrays):
    truth, scores = arrays
    noise = scores[::-1]
    runs = ce.compare({"old": {"label": truth, "score": noise}, "new": {"label": truth, "score": scores}})
    models = ce.compare(y_true=truth, y_score={"old": noise, "new": scores})
    for result in (runs, models):
        (comparison,) = result.comparisons
        assert (comparison.base, comparison.candidate, comparison.verdict) == ("old", "new", "better")


def test_a_failed_check_is_false(arrays):
    table = dict(zip(["label", "score"], arrays, strict=True))
    assert ce.check(table, min={"f1": 0.5}).passed
    failed = ce.check(table, min={"f1": 0.99})
    assert not failed
    assert "below the minimum of 0.99" in repr(failed)
    assert not ce.check(table, min={"average_precision": 0.999})
    with pytest.raises(ce.CutoffError, match="is not a metric"):
        ce.check(table, min={"f2": 0.5})


def test_checks_the_limits_of_the_nearest_config(tmp_path, monkeypatch, arrays):
    ce.save(tmp_path / "val.parquet", y_true=arrays[0], y_score=arrays[1])
    (tmp_path / "cutoff.json").write_text(json.dumps({"files": {"val.parquet": {"min": {"recall": 0.999}}}}))
    monkeypatch.chdir(tmp_path)
    assert [check.metric for check in ce.check().checks if not check.passed] == ["recall"]


def test_a_result_can_be_pickled(arrays):
    result = ce.evaluate(y_true=arrays[0], y_score=arrays[1])
    copy = pickle.loads(pickle.dumps(result))
    assert (copy, repr(copy)) == (result, repr(result))


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        ({"treshold": 0.3}, "bad-option", '"treshold" is not an option'),
        ({"min_grade": "high"}, "bad-option", '"min_grade" has a value of the wrong kind'),
        ({"y_pred": [1]}, "row-mismatch", 'has 4 rows, but "y_pred" has 1'),
        ({"confidence": 0.9}, "bad-option", "add goal precision=P"),
        ({"goal": "precision=0.9"}, "goal-unreachable", "out of reach"),
    ],
)
def test_a_problem_is_an_exception_with_its_code(arguments, code, words):
    with pytest.raises(ce.CutoffError, match=words) as raised:
        ce.evaluate(y_true=[0, 1, 1, 0], y_score=[0.9, 0.8, 0.7, 0.1], **arguments)
    assert raised.value.code == code


def test_a_question_offers_the_options_of_each_reading(arrays):
    truth, scores = arrays
    table = {"label": truth[::-1], "target": truth, "score": scores}
    with pytest.raises(ce.CutoffError, match='truth="target"') as raised:
        ce.evaluate(table)
    truths = {ce.evaluate(table, **reading.options).truth for reading in raised.value.readings}
    assert truths == {"label", "target"}


def test_a_warning_has_its_code_and_names_the_callers_line(arrays):
    truth, scores = arrays
    with pytest.warns(ce.CutoffWarning) as caught:
        ce.evaluate(y_true=truth, y_score=[1 - score for score in scores])
    assert (caught[0].message.code, caught[0].filename) == ("inverted-scores", __file__)
    assert "lower_is_positive=True" in str(caught[0].message)


def test_the_panel_has_no_text_of_a_row_unless_asked(arrays):
    table = {"label": arrays[0], "score": arrays[1], "note": [f"secret {row} </script>" for row in range(400)]}
    assert ce.evaluate(table)._repr_html_() is None
    page = ce.evaluate(table, panel=True)._repr_html_()
    assert page.startswith('<iframe title="Cutoff" sandbox="allow-scripts"')
    assert "secret" not in page
    with_rows = ce.evaluate(table, panel=True, rows=5)._repr_html_()
    assert "secret" in with_rows
    assert "<script" not in with_rows
