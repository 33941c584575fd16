import type { RowLabels } from '../../dataset/overlay';
import { compareLabels } from '../../read/cells/label';
import type { Truth } from '../../shared/corrections';
import type { ClassData } from '../classification/class-data';
import type { NamedTexts } from '../classification/labels';

/** A copy of the truth's column with the corrected labels in it, which are then read like any others. */
export function relabelledTexts(truth: NamedTexts, relabelled: ReadonlyMap<number, Truth> | undefined): NamedTexts {
  if (!relabelled?.size) return truth;
  const labels = [...new Set([...relabelled.values()].map(String))];
  const levelOf = new Map(labels.map((label, index) => [label, truth.levels.length + index]));
  const codes = truth.codes.slice();
  for (const [row, label] of relabelled) codes[row] = levelOf.get(String(label)) ?? 0;
  return { ...truth, codes, levels: [...truth.levels, ...labels] };
}

/** A file with two classes offers only those, even if a model has given another answer. */
export function rowLabelsOf({ truth: { name, codes, classes: byLevel }, classes }: ClassData): RowLabels {
  return {
    holds: 'class',
    columns: [{ name, at: (row) => byLevel[codes[row]] ?? '' }],
    choices: [...new Set([...classes, ...byLevel.flatMap((label) => label ?? [])])].sort(compareLabels),
  };
}
