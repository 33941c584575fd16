import { groupBy } from '../../core/group-by';
import { isRare } from '../../core/rare';
import { labelFinder } from '../../infer/affixes';
import type { Field } from '../../infer/field';
import { holdsLabels, isNamedPrediction, isPlainLabel } from '../../infer/kinds';
import { reproduces } from '../../infer/relations';
import { polarityOf, roleOf } from '../../infer/vocabulary';
import { scoreColumnsOf } from '../classification/score-columns';

// Finds a truth that has one column of flags for each label, by pairing those columns with predictions named after them.

export interface PairedLabels {
  readonly fields: readonly Field[];
  /** Columns that are named like the others, but have no prediction or do not hold flags. */
  readonly unpaired: readonly Field[];
}

/** Whether a column holds yes and no in some spelling, apart from a rare odd value. */
export function isFlag(field: Field): boolean {
  if (!holdsLabels(field) || field.levels.length > 10) return false;
  const known = field.keys.filter((key) => key !== '');
  const countOf = (level: string) => known.filter((key) => key === level).length;
  const commonest = (polarity: number) =>
    Math.max(0, ...field.levels.filter((level) => polarityOf(level) === polarity).map(countOf));
  if (field.levels.length <= 2 && field.levels.every((level) => polarityOf(level) !== 0)) return true;
  return isRare(known.length - commonest(1) - commonest(-1), known.length);
}

/**
 * Pairs columns such as `true_bug` with `prob_bug`, or `toxic` with `toxic_pred`. Two clear pairs show how the file names
 * its columns. Every column named in that way is then a label, whatever words its name has.
 */
export function pairedByName(truthFields: readonly Field[], predictionFields: readonly Field[]): PairedLabels {
  const clear = clearPairs(truthFields, predictionFields);
  const flags = [...clear.keys()];
  if (flags.length < 2) return { fields: [], unpaired: [] };
  const { keys } = scoreColumnsOf(flags, () => true);
  const ofTruth = templateOf(flags[0].name, keys[0]);
  const ofModels = (clear.get(flags[0]) ?? []).flatMap(({ name }) => templateOf(name, keys[0]) ?? []);
  const predictionNames = new Set(predictionFields.map(({ name }) => name));
  const isModel = (name: string) => ofModels.some((template) => labelIn(name, template) !== undefined);

  const [fields, unpaired]: Field[][] = [[], []];
  for (const field of truthFields) {
    const label = ofTruth && !isModel(field.name) ? labelIn(field.name, ofTruth) : undefined;
    if (clear.has(field)) fields.push(field);
    // `label` beside `toxic` and `threat` is a truth of its own, not a third label.
    else if (label === undefined || !holdsLabels(field) || isPlainLabel(field)) continue;
    else if (ofModels.some(({ before, after }) => predictionNames.has(before + label + after)))
      (isMostlyFlags(field) ? fields : unpaired).push(field);
    else if (isFlag(field) && field.name !== label) unpaired.push(field);
  }
  return { fields, unpaired };
}

/** Each flag with its predictions. A flag that its scores reproduce is a model's own output, unless it is named as a truth. */
function clearPairs(truthFields: readonly Field[], predictionFields: readonly Field[]): Map<Field, Field[]> {
  const flags = truthFields.filter((field) => !isNamedPrediction(field) && labelNameOf(field) !== '' && isFlag(field));
  const findLabel = labelFinder(flags.map(labelNameOf));
  const predictions = groupBy(
    predictionFields.filter(isNamedPrediction),
    (field) => (findLabel(field.name) ?? findLabel(labelNameOf(field)))?.label,
  );
  const isTruth = (flag: Field) => flag.hasRole('truth');
  const paired = flags.filter((flag) =>
    predictions
      .get(labelNameOf(flag))
      ?.every((other) => isTruth(flag) || !other.isContinuous || !reproduces(other, flag)),
  );
  const strong = paired.filter(isTruth);
  return new Map((strong.length > 1 ? strong : paired).map((flag) => [flag, predictions.get(labelNameOf(flag)) ?? []]));
}

/** `bug` in `y_test_bug`, and `feature` in `true_feature`. Words such as `test` are too common to be a clear label. */
function labelNameOf({ stem, words }: Field): string {
  return stem || words.filter((word) => roleOf(word) === 'unrelated').join(' ');
}

/** What stands before and after the label in a column's name. */
interface Template {
  readonly before: string;
  readonly after: string;
}

function templateOf(name: string, label: string): Template | undefined {
  const at = name.startsWith(label) ? 0 : name.lastIndexOf(label);
  return at < 0 ? undefined : { before: name.slice(0, at), after: name.slice(at + label.length) };
}

function labelIn(name: string, { before, after }: Template): string | undefined {
  const fits = name.length > before.length + after.length && name.startsWith(before) && name.endsWith(after);
  return fits ? name.slice(before.length, name.length - after.length) : undefined;
}

function isMostlyFlags({ keys }: Field): boolean {
  return keys.filter((key) => key !== '' && polarityOf(key) === 0).length < keys.length / 4;
}
