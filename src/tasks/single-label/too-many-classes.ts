import type { Examples } from '../../dataset/examples';
import { KEPT } from '../../dataset/selection';
import { locate } from '../../dataset/skipped';
import { MAX_CANDIDATES } from '../../infer/question';
import { isNumeric } from '../../read/cells/label';
import { InputError, type Fix } from '../../shared/problem';
import { plural, quote } from '../../shared/text';
import type { ClassData } from '../classification/class-data';
import type { LabelColumn } from '../classification/labels';
import { notClassification } from './truth';

// Handles a truth that has more distinct values than its predictions can tell apart.

/** Whether the truth has many numeric classes, and the predictions are seldom equal to it but are usually close. */
export function looksLikeRegression({ truth, classes, selection }: ClassData, predicted: LabelColumn): boolean {
  if (classes.length < 30 || !classes.every(isNumeric)) return false;
  let rows = 0;
  let equal = 0;
  let near = 0;
  const spread = Number(classes[classes.length - 1]) - Number(classes[0]);
  selection.status.forEach((status, row) => {
    if (status !== KEPT) return;
    const gap = Math.abs(Number(truth.classes[truth.codes[row]]) - Number(predicted.classes[predicted.codes[row]]));
    rows++;
    if (gap === 0) equal++;
    else if (gap < spread / 10) near++;
  });
  return equal < rows / 5 && near > (rows - equal) / 2;
}

/** The rarest class is often a typo, so the error says where it is. */
export async function tooManyClasses(
  { layout, truth, classes, selection }: ClassData,
  { tables }: Examples,
  fix: Fix = { kind: 'choose', what: 'positive' },
): Promise<InputError> {
  if (classes.length > 20 && classes.every(isNumeric)) return notClassification(layout.truth);
  const counts = selection.tally(truth);
  const rarest = counts.reduce(
    (best, count, level) => (count > 0 && (counts[best] === 0 || count < counts[best]) ? level : best),
    0,
  );
  const { place, line } = await locate(
    tables,
    truth.codes.findIndex((code, row) => code === rarest && selection.status[row] === KEPT),
  );
  const message = `${quote(truth.name)} has ${plural(classes.length, 'class', 'classes')} (the rarest is ${quote(truth.classes[rarest] ?? '')}, on ${place}) but there is only one score; correct the labels, or choose the class that it is the score of.`;
  return new InputError('ambiguous-columns', message, {
    line,
    fix,
    candidates: fix.kind === 'choose' ? classes.slice(0, MAX_CANDIDATES) : undefined,
  });
}
