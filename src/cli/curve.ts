import { ratesOf, ratio, type Metric } from '../core/counts';
import { shortestBetween } from '../core/floats';
import {
  countsAtSignedScore,
  highestSignedScore,
  nextUp,
  signedScoreBelow,
  type SortedScores,
} from '../core/sorted-scores';
import type { Curve } from '../engine/api';
import { csvCell } from '../shared/csv';
import type { Problem } from '../shared/problem';
import { thresholdText } from '../shared/text';
import { escapeControls, jsonText } from './escape';

// Every operating point of some curves, from the strictest threshold to the loosest.

const COLUMNS = ['threshold', 'tp', 'fp', 'fn', 'tn', 'precision', 'recall', 'f1', 'fpr'];

/** The values of `COLUMNS`. Each threshold is a score of the file, so typing it back in gives its row. */
function* pointsOf(sorted: SortedScores): Generator<[number, ...Metric[]]> {
  const top = highestSignedScore(sorted);
  for (
    let signedScore: number | undefined = top;
    signedScore !== undefined;
    signedScore = signedScoreBelow(sorted, signedScore)
  ) {
    const counts = countsAtSignedScore(sorted, signedScore);
    const { tp, fp, fn, tn } = counts;
    const { precision, recall, f1 } = ratesOf(counts);
    const asStored =
      sorted.type === 'float64' || !Number.isFinite(signedScore)
        ? signedScore
        : shortestBetween(-nextUp(-signedScore), signedScore, sorted.type);
    yield [sorted.sign * asStored + 0, tp, fp, fn, tn, precision, recall, f1, ratio(fp, fp + tn)];
  }
}

export function* curvesCsv(curves: Iterable<Curve>): Generator<string> {
  yield `model,positive,${COLUMNS.join(',')}\n`;
  for (const { model, positive, sorted } of curves) {
    const start = [model, positive].map((name) => csvCell(escapeControls(name))).join(',');
    for (const [threshold, ...values] of pointsOf(sorted))
      yield `${start},${thresholdText(threshold)},${values.join(',')}\n`;
  }
}

export function* curvesJson(curves: Iterable<Curve>, problems: readonly Problem[]): Generator<string> {
  yield `{"version": 1, "columns": ${JSON.stringify(COLUMNS)}, "curves": [`;
  let separator = '';
  for (const { model, positive, sorted } of curves) {
    yield `${separator}\n{"model": ${jsonText(model)}, "positive": ${jsonText(positive)}, "points": [`;
    separator = '';
    for (const [threshold, ...values] of pointsOf(sorted)) {
      yield `${separator}\n${JSON.stringify([Number.isFinite(threshold) ? threshold : thresholdText(threshold), ...values])}`;
      separator = ',';
    }
    yield ']}';
  }
  yield `\n], "problems": ${jsonText(problems)}}\n`;
}
