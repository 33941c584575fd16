import { LEFT_OUT } from '../../core/sorted-scores';
import { separation } from '../../read/columns/evidence';
import type { Field } from '../../read/columns/field';
import { isNamedConfidence } from '../../read/columns/words';
import { KEPT } from '../../read/selection';
import { problem, type Problem } from '../../shared/problem';
import { quote } from '../../shared/text';
import type { ClassData } from '../classification/class-data';
import type { LabelColumn } from '../classification/labels';

// A score that is never below a half may be the confidence of the labels beside it, or another model's score of one
// class. A confidence is higher where the labels are right. The score of a class is, for one of the two predicted
// labels, higher where they are wrong.

/** Whether the rows show that a score in the range of a confidence is not that of these labels. */
export function scoresOneClass(data: ClassData, score: Field, labels: LabelColumn): boolean {
  return !isNamedConfidence(score.words) && leastTrust(data, score, labels) < -SURE;
}

export function otherModelWarning(score: Field, labels: LabelColumn): Problem {
  const message = `${quote(score.name)} is never below a half, but was taken for another model's score because it is higher where ${quote(labels.name)} is wrong; if it is the confidence of those labels, name it "confidence".`;
  return problem('guessed-columns', message);
}

/** The doubt about taking a score for the confidence of these labels, where the rows or the names speak against it. */
export function confidenceWarnings(data: ClassData, score: Field, labels: LabelColumn, positive: string): Problem[] {
  const ofLabels = [...data.plan.predicted, data.plan.reference].find((field) => field?.name === labels.name);
  const isNamedApart =
    score.stem !== '' && !!ofLabels?.stem && score.stem !== ofLabels.stem && !isNamedConfidence(score.words);
  if (leastTrust(data, score, labels) >= (isNamedApart ? LIKELY : -LIKELY)) return [];
  const message = `${quote(score.name)} was taken for the confidence of ${quote(labels.name)} because it is never below a half; if it is another model's score, name it after its class, as in ${quote(`prob_${positive}`)}.`;
  return [problem('guessed-columns', message)];
}

/** In standard errors. */
const SURE = 3;
const LIKELY = 2;
/** Rows spread over the file, which are plenty to tell. */
const MAX_ROWS = 50_000;

/** By how many standard errors the score is higher on right rows than on wrong ones, for the label where it is least. */
function leastTrust({ columns, truth, selection, classes }: ClassData, score: Field, labels: LabelColumn): number {
  const all = columns.numbers(score);
  const step = Math.ceil(all.length / MAX_ROWS);
  const rows = Array.from({ length: Math.ceil(all.length / step) }, (_, index) => index * step);
  const values = Float64Array.from(rows, (row) => all[row]);
  const trust = classes.map((label) => {
    const isRight = Uint8Array.from(rows, (row) =>
      selection.status[row] === KEPT && labels.classes[labels.codes[row]] === label
        ? Number(truth.classes[truth.codes[row]] === label)
        : LEFT_OUT,
    );
    return separation(values, isRight);
  });
  return Math.min(...trust);
}
