import { rateOf, type Rate } from '../../core/compare/rate-change';
import { quantileRanges, rowsByGroup, rowsWhere } from '../../core/partition';
import { firstAtLeast } from '../../core/sort';
import { LEFT_OUT, POSITIVE, sortScores } from '../../core/sorted-scores';
import { independentGroups } from '../../dataset/dataset';
import { rowWeights } from '../../dataset/weights';
import { holdsDates } from '../../infer/dates';
import type { Field } from '../../infer/field';
import { holdsLabels } from '../../infer/kinds';
import { requireField } from '../../infer/names';
import type { EvaluateOptions } from '../../shared/options';
import type { Slicing } from '../../tasks/slices';
import type { Pair } from '../../tasks/task';
import type { EvaluatedFile } from '../evaluated-file';
import { holdsFolds, holdsQuantities, sliceRows } from '../slices/slicing';
import type { ComparedModel } from './paired-comparison';

export interface CountedRate extends Rate {
  readonly rows: number;
}

/** One model's flags on all rows that have a score, with a label or without. */
export class FlaggedRows {
  readonly file: EvaluatedFile;
  /** `POSITIVE` for each such row, else `LEFT_OUT`. */
  readonly scored: Uint8Array;
  readonly rateIn: (rows: Int32Array) => CountedRate;

  constructor({ file, model }: ComparedModel, options: EvaluateOptions) {
    const { dataset, predictions, evaluation } = file;
    const { labelling } = dataset;
    const isFlagged = evaluation.flagsAt?.(model, file.resolve(options));
    if (!isFlagged) throw new Error('This task flags no rows');
    this.file = file;
    this.scored = predictions.evaluatedRows().slice();
    for (const row of labelling?.rows.unlabelled ?? []) this.scored[row] = POSITIVE;
    const weighting = labelling ? labelling.source.given : dataset.weighting;
    const [weights, groups] = [rowWeights(weighting), independentGroups(dataset)];
    this.rateIn = (rows) => ({
      ...rateOf(isFlagged, rows, weights, groups),
      rows: rows.reduce((sum, row) => sum + (weighting?.counts?.[row] ?? 1), 0),
    });
  }

  overall(): CountedRate {
    return this.rateIn(rowsWhere(this.scored.length, (row) => this.scored[row] !== LEFT_OUT));
  }
}

const MAX_COLUMNS = 30;
const MAX_VALUES = 300;

/** The columns with a few recurring values that both files have, and that neither reads for another purpose. */
export function sharedColumns(sides: Pair<FlaggedRows>): string[] {
  const [ofBase, ofCandidate] = sides.map(({ file: { dataset } }) => {
    const { tables, roles, weight, count, grouping, modelColumn } = dataset;
    const used = [...roles.truth, ...roles.scores, ...roles.predicted, weight, count, grouping?.field];
    const taken = new Set([modelColumn, ...used.map((field) => field?.name)]);
    return tables.predictions.fields.filter(
      (field) => !taken.has(field.name) && isCategorical(field) && !holdsFolds(dataset, field),
    );
  });
  const differs = (field: Field) =>
    ofCandidate.some((other) => other.name === field.name && new Set([...field.levels, ...other.levels]).size > 1);
  return ofBase
    .filter(differs)
    .slice(0, MAX_COLUMNS)
    .map(({ name }) => name);
}

function isCategorical(field: Field): boolean {
  if (!holdsLabels(field) || holdsDates(field) || holdsQuantities(field)) return false;
  const recurs = field.levels.length <= Math.min(MAX_VALUES, field.keys.length / 2);
  return recurs && !field.hasRole('id', 'index', 'truth', 'predicted', 'score', 'split');
}

/** Each side's rate by value. Dates give none, and amounts are cut at the base's quantiles on both sides. */
export async function slicesOfBoth(sides: Pair<FlaggedRows>, column: string): Promise<Map<string, CountedRate>[]> {
  const fields = sides.map(({ file }) => requireField(file.dataset.tables.fields, column, { kind: 'slice' }));
  if (fields.some(holdsDates)) return sides.map(() => new Map<string, CountedRate>());
  const areAmounts = fields.some(holdsQuantities) && fields.every(({ kind }) => kind === 'number');
  const slicings = areAmounts ? await byBaseQuantiles(sides, fields) : [];
  for (const { file, scored } of areAmounts ? [] : sides)
    slicings.push(await sliceRows(file.dataset, scored, column, { wholeNumbers: 'names' }, file.source.job));
  return slicings.map(
    ({ values, rows }, side) =>
      new Map(
        values.flatMap((value, slice) => (rows[slice].length > 0 ? [[value, sides[side].rateIn(rows[slice])]] : [])),
      ),
  );
}

const QUANTILES = 5;

async function byBaseQuantiles(
  sides: Pair<FlaggedRows>,
  fields: readonly Field[],
): Promise<Pick<Slicing, 'values' | 'rows'>[]> {
  for (const [side, { file }] of sides.entries()) await file.loadColumns({ numbers: [fields[side]] });
  const numbers = sides.map(({ file }, side) => file.dataset.tables.numbers(fields[side]));
  const known = sides[0].scored.map((side, row) => (Number.isNaN(numbers[0][row]) ? LEFT_OUT : side));
  const { positives } = sortScores(known, { values: numbers[0], sign: 1, type: 'float64' }, undefined);
  const highs = quantileRanges(positives, QUANTILES).map(([, high]) => Number(high.toPrecision(6)));
  const cuts = [...new Set(highs.slice(0, -1))];
  const nameOf = (index: number) =>
    [index > 0 && `over ${cuts[index - 1]}`, index < cuts.length && `up to ${cuts[index]}`].filter(Boolean).join(', ');
  const values = [...cuts.map((_, index) => nameOf(index)), nameOf(cuts.length) || 'any', ''];
  return sides.map(({ scored }, side) => {
    const sliceOf = Int32Array.from(numbers[side], (number, row) =>
      scored[row] === LEFT_OUT ? -1 : Number.isNaN(number) ? values.length - 1 : firstAtLeast(cuts, number),
    );
    return { values, rows: rowsByGroup(sliceOf, values.length) };
  });
}
