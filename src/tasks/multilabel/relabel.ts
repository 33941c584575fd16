import { LEFT_OUT } from '../../core/sorted-scores';
import type { Examples } from '../../dataset/examples';
import { KEPT } from '../../dataset/selection';
import type { Flags } from './flags';

/** The true labels with the corrected ones laid over them. */
export function relabelledFlags(truth: Flags, { relabelled, selection: { status } }: Examples): Flags {
  const corrected = new Map([...(relabelled.at(0) ?? [])].map(([row, labels]) => [row, [labels].flat()]));
  if (corrected.size === 0) return truth;
  const evaluated = () => [...corrected].filter(([row]) => status[row] === KEPT);
  const { listing } = truth;
  return {
    ...truth,
    labels: () => [...new Set([...truth.labels(), ...evaluated().flatMap(([, labels]) => labels)])],
    labelsAt: (row) => corrected.get(row) ?? truth.labelsAt(row),
    rowsWith(label) {
      const sides = truth.rowsWith(label);
      for (const [row, labels] of corrected) if (sides[row] !== LEFT_OUT) sides[row] = Number(labels.includes(label));
      return sides;
    },
    listing:
      listing &&
      ((label) => {
        const added = evaluated().flatMap(([row, labels]) => (labels.includes(label) ? row : []));
        return Int32Array.from([...listing(label).filter((row) => !corrected.has(row)), ...added]).sort();
      }),
  };
}
