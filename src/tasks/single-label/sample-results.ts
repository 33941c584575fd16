import type { Evidence } from '../../infer/evidence';
import { Field } from '../../infer/field';
import { answersReproduce, findVerdicts, scoreReproduces } from '../../infer/record';
import { highestOf, sidesOf } from '../../infer/relations';
import { agreementSkill, rankingSkill, type Skill } from '../../infer/skill';
import { compareLabels, keyOf, labelOf } from '../../read/cells/label';
import type { ClassColumns } from '../classification/class-data';
import type { ScoreColumns } from '../classification/score-columns';

// What a reading gives on the sampled rows.

/** That of the model whose numbers would be shown first. The direction of a score does not matter. */
export function skillOf({ truth, scores, reference }: ClassColumns): Skill | undefined {
  const first = scores.at(0);
  const isBinary = truth.levels.length === 2;
  const againstTruth = (values: Float64Array) => {
    const skill = rankingSkill(values, sidesOf(truth));
    return skill && { ...skill, value: Math.abs(skill.value) };
  };
  if (first && first.fields.length > 1 && !isBinary) return agreementSkill(truth.keys, topClasses(first, truth));
  // A score that is never below a half may only be the confidence of the predicted labels.
  if (first && isBinary && !(reference && first.fields[0].min >= 0.5)) return againstTruth(first.fields[0].numbers);
  if (!reference) return undefined;
  return isBinary && reference.levels.length <= 2
    ? againstTruth(Float64Array.from(sidesOf(reference)))
    : agreementSkill(truth.keys, reference.keys);
}

/** Whether any of the models gives the rows that the file itself records as right. */
export function recordEvidence(
  { truth, scores, predicted, reference }: ClassColumns,
  fields: readonly Field[],
): Evidence[] {
  const verdicts = findVerdicts(fields, truth);
  if (!verdicts) return [];
  const checks = [
    ...[...predicted, ...(reference ? [reference] : [])].map(({ keys }) =>
      answersReproduce(verdicts, truth.keys, keys),
    ),
    ...scores.flatMap((columnSet) => {
      if (columnSet.fields.length > 1 && answersReproduce(verdicts, truth.keys, topClasses(columnSet, truth)))
        return true;
      if (truth.levels.length === 2) return scoreReproduces(verdicts, truth, columnSet.fields[0]);
      return columnSet.fields.length > 1 ? false : [];
    }),
  ];
  return checks.length === 0 ? [] : [checks.includes(true) ? 'reproduces-record' : 'contradicts-record'];
}

/** By row, the class with the highest score. Columns that are not named after classes count in the classes' order. */
function topClasses({ fields, keys }: ScoreColumns, truth: Field): string[] {
  const named = keys.map((key) => keyOf(labelOf(key)));
  const inOrder = truth.levels.length === keys.length && !named.every((key) => truth.levels.includes(key));
  const classes = inOrder ? truth.levels.toSorted(compareLabels) : named;
  return highestOf(fields).map((column) => (column < 0 ? '' : classes[column]));
}
