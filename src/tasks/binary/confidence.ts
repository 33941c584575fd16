import { LEFT_OUT } from '../../core/sorted-scores';
import { KEPT } from '../../dataset/selection';
import type { Field } from '../../infer/field';
import { rankingSkill } from '../../infer/skill';
import { mentions } from '../../infer/vocabulary';
import { problem, type Problem } from '../../shared/problem';
import { quote } from '../../shared/text';
import type { ClassData } from '../classification/class-data';
import type { LabelColumn } from '../classification/labels';

// A score that is never below 0.5 may be the confidence of the file's predicted labels, or another model's score for
// one class. The rows tell the two apart. A confidence is higher where the predicted label is right. A class's score is
// higher on the wrong rows for one of the two predicted labels.

/** Whether the rows show that the score is not the confidence of these labels, although it has the range of one. */
export function scoresOneClass(data: ClassData, score: Field, labels: LabelColumn): boolean {
  return !mentions(score.name, 'confidence') && lowestSeparation(data, score, labels) < -SURE;
}

export function otherModelWarning(score: Field, labels: LabelColumn): Problem {
  const message = `${quote(score.name)} is never below a half, but was taken for another model's score because it is higher where ${quote(labels.name)} is wrong; if it is the confidence of those labels, name it "confidence".`;
  return problem('guessed-columns', message);
}

/** Warns that a score was taken for the confidence of these labels, if the rows or the names suggest otherwise. */
export function confidenceWarnings(data: ClassData, score: Field, labels: LabelColumn, positive: string): Problem[] {
  const ofLabels = [...data.layout.predicted, data.layout.reference].find((field) => field?.name === labels.name);
  const hasDifferentStem =
    score.stem !== '' && !!ofLabels?.stem && score.stem !== ofLabels.stem && !mentions(score.name, 'confidence');
  if (lowestSeparation(data, score, labels) >= (hasDifferentStem ? LIKELY : -LIKELY)) return [];
  const message = `${quote(score.name)} was taken for the confidence of ${quote(labels.name)} because it is never below a half; if it is another model's score, name it after its class, as in ${quote(`prob_${positive}`)}.`;
  return [problem('guessed-columns', message)];
}

/** In standard errors. */
const SURE = 3;
const LIKELY = 2;
/** The size of the sample, which is spread evenly over the file. */
const MAX_ROWS = 50_000;

/**
 * For each predicted label, measures how much higher the score is on right rows than on wrong ones, in standard errors.
 * Returns the lowest of these.
 */
function lowestSeparation(
  { columns, truth, selection, classes }: ClassData,
  score: Field,
  labels: LabelColumn,
): number {
  const all = columns.numbers(score);
  const step = Math.ceil(all.length / MAX_ROWS);
  const rows = Array.from({ length: Math.ceil(all.length / step) }, (_, index) => index * step);
  const values = Float64Array.from(rows, (row) => all[row]);
  const separations = classes.map((label) => {
    const isRight = Uint8Array.from(rows, (row) =>
      selection.status[row] === KEPT && labels.classes[labels.codes[row]] === label
        ? Number(truth.classes[truth.codes[row]] === label)
        : LEFT_OUT,
    );
    const skill = rankingSkill(values, isRight);
    return skill ? skill.value / skill.error : 0;
  });
  return Math.min(...separations);
}
