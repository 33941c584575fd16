import { ratesOf, ratio, type Metric } from '../core/counts';
import { shortestBetween } from '../core/floats';
import { highestLevel, countsFromLevel, levelBelow, nextUp, type Ranking } from '../core/ranking';
import type { Evaluation } from '../engine/evaluation';
import { csvCell } from '../shared/csv';
import { Refusal } from '../shared/problem';
import { thresholdText } from '../shared/text';
import type { Options } from './arguments';
import { evaluateFile, onlyFile } from './files';
import { inert, jsonText } from './inert';
import type { Output } from './output';
import { withFlags } from './problems';

interface Curve {
  readonly model: string;
  readonly positive: string;
  readonly ranking: Ranking;
}

const COLUMNS = ['threshold', 'tp', 'fp', 'fn', 'tn', 'precision', 'recall', 'f1', 'fpr'];

/** Every operating point of every model with scores, from the strictest threshold to the loosest. */
export async function curveCommand(options: Options): Promise<Output> {
  const evaluation = await evaluateFile(onlyFile(options), options);
  const { problems } = evaluation.dataset;
  if (curvesOf(evaluation).next().done) {
    throw new Refusal(
      'no-predictions',
      'Predicted labels are one point and have no curve; save the scores too, or use cutoff evaluate.',
    );
  }
  const pieces = options.json
    ? asJson(curvesOf(evaluation), jsonText(problems.map(withFlags)))
    : asCsv(curvesOf(evaluation));
  return { chunks: inChunks(pieces), problems };
}

function* curvesOf(evaluation: Evaluation): Generator<Curve> {
  const { task } = evaluation.dataset;
  for (const label of task.kind === 'binary' ? [task.positive] : task.classes) {
    for (const { model, ranking, hasScores } of evaluation.binaryOf(label).models)
      if (hasScores) yield { model: model.name, positive: label, ranking };
  }
}

/** The values of `COLUMNS`. Each threshold is a score of the file, so typing it back in gives its row. */
function* pointsOf(ranking: Ranking): Generator<[number, ...Metric[]]> {
  const top = highestLevel(ranking);
  for (let level: number | undefined = top; level !== undefined; level = levelBelow(ranking, level)) {
    const counts = countsFromLevel(ranking, level);
    const { tp, fp, fn, tn } = counts;
    const { precision, recall, f1 } = ratesOf(counts);
    const asStored =
      ranking.type === 'float64' || !Number.isFinite(level)
        ? level
        : shortestBetween(-nextUp(-level), level, ranking.type);
    yield [ranking.sign * asStored + 0, tp, fp, fn, tn, precision, recall, f1, ratio(fp, fp + tn)];
  }
}

function* asCsv(curves: Iterable<Curve>): Generator<string> {
  yield `model,positive,${COLUMNS.join(',')}\n`;
  for (const { model, positive, ranking } of curves) {
    const start = [model, positive].map((name) => csvCell(inert(name))).join(',');
    for (const [threshold, ...values] of pointsOf(ranking))
      yield `${start},${thresholdText(threshold)},${values.join(',')}\n`;
  }
}

function* asJson(curves: Iterable<Curve>, problems: string): Generator<string> {
  yield `{"version": 1, "columns": ${JSON.stringify(COLUMNS)}, "curves": [`;
  let separator = '';
  for (const { model, positive, ranking } of curves) {
    yield `${separator}\n{"model": ${jsonText(model)}, "positive": ${jsonText(positive)}, "points": [`;
    separator = '';
    for (const [threshold, ...values] of pointsOf(ranking)) {
      yield `${separator}\n${JSON.stringify([Number.isFinite(threshold) ? threshold : thresholdText(threshold), ...values])}`;
      separator = ',';
    }
    yield ']}';
  }
  yield `\n], "problems": ${problems}}\n`;
}

function* inChunks(pieces: Iterable<string>): Generator<string> {
  let chunk = '';
  for (const piece of pieces) {
    if ((chunk += piece).length < 1 << 16) continue;
    yield chunk;
    chunk = '';
  }
  yield chunk;
}
