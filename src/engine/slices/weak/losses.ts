import type { RowRatio } from '../../../core/compare/sign-flip';
import type { Groups } from '../../../core/groups';
import { gather, rowsWhere } from '../../../core/partition';
import { LEFT_OUT } from '../../../core/sorted-scores';
import type { Losses } from '../../../core/weak/expectation';
import { independentGroups } from '../../../dataset/dataset';
import type { EvaluateOptions } from '../../../shared/options';
import type { TaskKind } from '../../../shared/task-kinds';
import type { PairedComparison } from '../../compare/paired-comparison';
import type { EvaluatedFile } from '../../evaluated-file';

/** The model whose weak slices are wanted. With a base, they are the slices in which it got worse. */
export interface Subject {
  readonly file: EvaluatedFile;
  readonly model: number;
  readonly options: EvaluateOptions;
  readonly base?: { readonly paired: PairedComparison; readonly options: EvaluateOptions };
}

export interface RowLosses {
  /** The file's row of each loss. */
  readonly rows: Int32Array;
  readonly losses: Losses;
  /** What a row loses a part of. It is absent where every row is simply right or wrong. */
  readonly measure: string | undefined;
}

/** What each task's `RowRatio` measures, where a row can be partly right. */
const MEASURES: Readonly<Record<TaskKind, string | undefined>> = {
  binary: undefined,
  multiclass: undefined,
  multilabel: undefined,
  outcomes: 'credit',
  unlabelled: undefined,
  ranking: 'nDCG',
  spans: 'F1',
  detection: 'F1',
};

/** Truths with fewer rows than this share one expectation. */
const RARE_TRUTH = 5;

/** `undefined` if the model shares too few rows with its base. */
export function lossesOf(subject: Subject): RowLosses | undefined {
  const { file, model, options, base } = subject;
  const evaluation = file.inFocus(options.focus);
  const evaluated = file.predictions.evaluatedRows();
  const partners = base?.paired.alignment.partners;
  const rows = rowsWhere(evaluated.length, (row) => (partners ? partners[row] >= 0 : evaluated[row] !== LEFT_OUT));
  const lossOf = base ? changeOf(subject, base) : ownLossOf(subject);
  if (!lossOf) return undefined;
  const values = new Float64Array(rows.length);
  for (let i = 0; i < rows.length; i++) values[i] = lossOf(rows[i]);

  const [, truths] = evaluation.pairWith(evaluation, [model, model]).truthColumns();
  const { weighting } = file.dataset;
  const counts = weighting?.counts && gather(weighting.counts, rows, Float64Array);
  const groups = base ? base.paired.alignment.groups : independentGroups(file.dataset);
  const losses = {
    values,
    areChanges: base !== undefined,
    strata: strataOf(truths, rows, counts),
    counts,
    weights: weighting?.weighted
      ? gather(weighting.values, rows, Float64Array).map((value, i) => value / (counts?.[i] ?? 1) || 0)
      : undefined,
    groups: groups && { of: gather(groups.of, rows, Int32Array), count: groups.count },
  };
  const measure = MEASURES[file.predictions.kind];
  const isPassRate = measure === 'credit' && values.every(Number.isInteger);
  return { rows, losses, measure: isPassRate ? undefined : measure };
}

function ownLossOf({ file, model, options }: Subject): (row: number) => number {
  const [evaluation, resolved] = [file.inFocus(options.focus), file.resolve(options)];
  if (MEASURES[file.predictions.kind] === undefined) {
    const { keyOf } = evaluation.rows(model, { of: 'errors' }, resolved);
    return (row) => (Number.isNaN(keyOf(row)) ? 0 : 1);
  }
  const partners = Int32Array.from(file.predictions.evaluatedRows(), (side, row) => (side === LEFT_OUT ? -1 : row));
  const [, ratio] = evaluation
    .pairWith(evaluation, [model, model])
    .onRows({ partners, areIdentical: true, groups: undefined })
    .ratios([resolved, resolved]);
  return (row) => shortfall(ratio, row);
}

function changeOf({ file, options }: Subject, base: NonNullable<Subject['base']>) {
  if (MEASURES[file.predictions.kind] === undefined) {
    const changes = base.paired.changes([base.options, options]);
    return changes && ((row: number) => 0 - changes[row]);
  }
  const ratios = base.paired.ratios([base.options, options]);
  return ratios && ((row: number) => shortfall(ratios[1], row) - shortfall(ratios[0], row));
}

/** A row with nothing to find, in which nothing was found, is right. */
function shortfall(ratio: RowRatio, row: number): number {
  return 1 - ratio.partOf(row) / ratio.wholeOf(row) || 0;
}

function strataOf(truths: ArrayLike<number>, rows: Int32Array, counts: Float64Array | undefined): Groups {
  const codes = new Map<number, number>();
  const sizes: number[] = [];
  const of = new Int32Array(rows.length);
  for (let i = 0; i < rows.length; i++) {
    let code = codes.get(truths[rows[i]]);
    if (code === undefined) codes.set(truths[rows[i]], (code = sizes.push(0) - 1));
    sizes[code] += counts ? counts[i] : 1;
    of[i] = code;
  }
  let count = 1;
  const strata = sizes.map((size) => (size < RARE_TRUTH ? 0 : count++));
  for (let i = 0; i < of.length; i++) of[i] = strata[of[i]];
  return { of, count };
}
