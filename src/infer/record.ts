import { isRare } from '../core/rare';
import { LEFT_OUT } from '../core/sorted-scores';
import type { Field } from './field';
import { rankingSkill } from './skill';
import { isCalled, polarityOf } from './vocabulary';

// A file's own record of which rows are right, in a column such as `correct`. A reading must reproduce it.

/** By sampled row: 1 for right, -1 for wrong, and 0 where the file does not say. */
export type Verdicts = readonly number[];

export function findVerdicts(fields: readonly Field[], truth: Field): Verdicts | undefined {
  const record = fields.find(
    (field) =>
      field !== truth &&
      isCalled(field.name, 'record') &&
      field.levels.length > 0 &&
      field.levels.every((level) => polarityOf(level) !== 0),
  );
  return record?.keys.map(polarityOf);
}

/**
 * Whether the right rows give each true class one answer of its own, which no wrong row has. The two columns may spell
 * the classes differently.
 */
export function answersReproduce(verdicts: Verdicts, truth: readonly string[], answers: readonly string[]): boolean {
  const rows = [...verdicts.keys()].filter((row) => verdicts[row] !== 0 && truth[row] && answers[row]);
  const right = rows.filter((row) => verdicts[row] > 0);
  const classOfAnswer = new Map(right.map((row) => [answers[row], truth[row]]));
  const answerOfClass = new Map([...classOfAnswer].map(([answer, label]) => [label, answer]));
  const isRight = (row: number) => answers[row] === (answerOfClass.get(truth[row]) ?? truth[row]);
  return isRare(rows.filter((row) => isRight(row) !== verdicts[row] > 0).length, rows.length);
}

/** Whether some threshold gives the labels that the verdicts imply for two classes. Rounded scores may tie at it. */
export function scoreReproduces(verdicts: Verdicts, truth: Field, score: Field): boolean {
  const implied = Uint8Array.from(truth.keys, (key, row) =>
    key === '' || verdicts[row] === 0 ? LEFT_OUT : Number((key === truth.levels[0]) === verdicts[row] > 0),
  );
  return Math.abs(rankingSkill(score.numbers, implied)?.value ?? 1) > 0.95;
}
