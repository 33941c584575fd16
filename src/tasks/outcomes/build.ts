import { LEFT_OUT, POSITIVE } from '../../core/sorted-scores';
import type { Columns } from '../../dataset/column-store';
import { datasetOf } from '../../dataset/dataset';
import { selectExamples } from '../../dataset/examples';
import { countsBlankAsWrong } from '../../dataset/missing';
import type { RowLabels } from '../../dataset/overlay';
import { KEPT } from '../../dataset/selection';
import type { Field } from '../../infer/field';
import { countsFailures, holdsOnlyNumbers, numberCredit, textCredit } from '../../infer/verdicts';
import { problem, type Problem } from '../../shared/problem';
import { plural, quote } from '../../shared/text';
import { forEachStacked, stackedField } from '../classification/stacked';
import type { BuildInput, Built } from '../task';
import type { OutcomesModel } from './data';
import { outcomesPredictions } from './evaluation';
import { rolesOf, type OutcomesLayout } from './propose';

export async function buildOutcomes(layout: OutcomesLayout, input: BuildInput): Promise<Built> {
  const { files, readOptions } = input;
  const examples = await selectExamples(files, rolesOf(layout), readOptions, input);
  const { tables, selection, stack, grouping, areTries } = examples;
  const verdicts = forEachStacked(stack?.names, layout, layout.length === 1, stackedField);
  const models = verdicts.map((field) => ({ name: field.modelName, credits: creditsIn(field, tables) }));
  for (const [model, relabelled] of examples.relabelled.entries())
    for (const [row, verdict] of relabelled) models[model].credits[row] = Number(verdict === PASS);
  if (!countsBlankAsWrong(readOptions))
    for (const [index, { credits }] of models.entries())
      selection.skipWhere(verdicts[index], (row) => Number.isNaN(credits[row]), 'a verdict');
  // Once rows are grouped, a repeated id is one more try.
  const dataset = await datasetOf({ ...examples, id: grouping ? undefined : examples.id });
  const evaluated = selection.status.map((status) => (status === KEPT ? POSITIVE : LEFT_OUT));
  return {
    dataset: { ...dataset, labels: verdictsOf(models) },
    predictions: outcomesPredictions({ evaluated, models, hasTries: areTries }),
    problems: models.flatMap((model) => missingVerdictsNote(model, evaluated)),
  };
}

const PASS = 'pass';

/** Partial credit is given as its number. */
function verdictsOf(models: readonly OutcomesModel[]): RowLabels {
  const verdictOf = (credit: number) =>
    Number.isNaN(credit) ? '' : credit === 1 ? PASS : credit === 0 ? 'fail' : String(credit);
  const columns = models.map(({ name, credits }) => ({ name, at: (row: number) => verdictOf(credits[row]) }));
  return { holds: 'verdict', columns, choices: [PASS, 'fail'] };
}

function creditsIn(field: Field, columns: Columns): Float64Array {
  const isInverted = countsFailures(field);
  if (holdsOnlyNumbers(field)) return columns.numbers(field).map((value) => numberCredit(value, isInverted));
  const { codes, levels } = columns.texts(field);
  const byLevel = levels.map((level) => textCredit(level, field.notation, isInverted));
  return new Float64Array(codes).map((code) => byLevel[code]);
}

function missingVerdictsNote({ name, credits }: OutcomesModel, evaluated: Uint8Array): Problem[] {
  const count = credits.reduce(
    (sum, credit, row) => sum + Number(Number.isNaN(credit) && evaluated[row] === POSITIVE),
    0,
  );
  const message = `${plural(count, 'verdict')} of ${quote(name)} ${count === 1 ? 'is missing or invalid, and counts as a failure' : 'are missing or invalid, and count as failures'}.`;
  const fix = { kind: 'apply', title: 'Leave such rows out', readOptions: { missing: 'skip' } } as const;
  return count > 0 ? [problem('missing-as-wrong', message, { fix })] : [];
}
