import { bootstrapInterval, cellsOf, MANY_STEPS, type YieldingWork } from '../../core/compare/bootstrap';
import { permutationP } from '../../core/compare/permutation';
import { isSmallSample } from '../../core/compare/small-sample';
import { sumOf } from '../../core/counts';
import { descendingOrder, orderedBy } from '../../core/order';
import { gather } from '../../core/partition';
import { firstAtLeast } from '../../core/sort';
import { POSITIVE } from '../../core/sorted-scores';
import type { MetricDifference } from '../../shared/leaderboard';
import type { Pair, SharedRows } from '../task';
import { averagePrecisions, meanOver, type RankedBoxes } from './coco';
import type { DetectorData } from './data';

// Comparing two detectors by COCO's average precision. Whole images are resampled.

/** For the permutation test, where each draw visits many detections. */
const FEW_SWAPS = 399;

export function* cocoDifference(sides: Pair<DetectorData>, rows: SharedRows): YieldingWork<MetricDifference> {
  const { label, size } = sides[1];
  const name = label === undefined ? undefined : sides[1].labels[label];
  const ranked = sides.flatMap(({ rankedOf }) => rankedOf(size) ?? []);
  if (ranked.length < 2) return { delta: null, interval: null };
  const { units, groups } = sharedImages(sides, rows);
  const cells = cellsOf(units.length, (unit) => unit, undefined, groups);
  const weights = sides.map(({ evaluated }) => new Float64Array(evaluated.length));
  const apOf = (boxes: RankedBoxes, imageWeights: Float64Array, labels: readonly string[]) =>
    meanOver(averagePrecisions(boxes, imageWeights), name === undefined ? undefined : labels.indexOf(name)) ?? NaN;
  const statistic = (drawn: Float64Array) => {
    units.forEach((images, unit) =>
      images.forEach((image, side) => image >= 0 && (weights[side][image] = drawn[unit])),
    );
    return apOf(ranked[1], weights[1], sides[1].labels) - apOf(ranked[0], weights[0], sides[0].labels);
  };
  const observed = statistic(new Float64Array(units.length).fill(1));
  const steps = sumOf(ranked.map(({ images }) => images.length));
  const evidence = {
    delta: Number.isNaN(observed) ? null : observed,
    interval: yield* bootstrapInterval(cells, statistic, steps),
  };

  const { images, labels } = ranked[1].truth;
  const withTruth = new Set(images.filter((_, box) => (label ?? labels[box]) === labels[box]));
  const counted = [...units.keys()].filter((unit) => withTruth.has(units[unit][1]));
  if (!isSmallSample(counted, undefined, groups)) return evidence;

  // A model after some swaps has one side's detections on each image, which weights of 0 and 1 on the merged list select.
  const { boxes, names } = merged(ranked, sides);
  const offset = weights[0].length;
  const chosen = new Float64Array(offset + weights[1].length);
  const apWith = (swaps: Float64Array, side: number) => {
    units.forEach((pair, unit) =>
      pair.forEach(
        (image, from) =>
          image >= 0 && (chosen[from * offset + image] = swaps[from === side ? unit : units.length + unit]),
      ),
    );
    return apOf(boxes, chosen, names);
  };
  const statisticOfSwaps = () => (swaps: Float64Array) => apWith(swaps, 1) - apWith(swaps, 0);
  const draws = steps > MANY_STEPS ? FEW_SWAPS : undefined;
  return { ...evidence, permutation: yield* permutationP(cells, (unit) => unit, statisticOfSwaps, draws) };
}

/** Each shared image's row on both sides. An image that only one side's detections name has -1 on the other, and is a group by itself. */
function sharedImages(sides: Pair<DetectorData>, { partners, groups }: SharedRows) {
  const units = [...partners.keys()].filter((row) => partners[row] >= 0).map((row) => [partners[row], row]);
  const groupOf = units.map(([, row]) => groups?.of[row] ?? 0);
  const implied = new Map<string, number[]>();
  sides.forEach(({ imageIds, evaluated, implied: count }, side) => {
    for (let row = imageIds.length - count; row < imageIds.length; row++)
      if (evaluated[row] === POSITIVE)
        implied.set(imageIds[row], (implied.get(imageIds[row]) ?? [-1, -1]).with(side, row));
  });
  const added = Array.from(implied.keys(), (_, index) => (groups?.count ?? 0) + index);
  return {
    units: [...units, ...implied.values()],
    groups: groups && { of: Int32Array.from([...groupOf, ...added]), count: groups.count + implied.size },
  };
}

/** The detections of both sides in one list, in which the candidate's images follow the base's. */
function merged(ranked: readonly RankedBoxes[], sides: Pair<DetectorData>): { boxes: RankedBoxes; names: string[] } {
  const names = [...new Set(sides.flatMap(({ labels }) => labels))];
  const indexOf = new Map(names.map((name, index) => [name, index]));
  const labelIn = (side: number, label: number) => indexOf.get(sides[side].labels[label]) ?? 0;
  const imageIn = (side: number, image: number) => side * sides[0].evaluated.length + image;
  const both = (of: (list: RankedBoxes, side: number) => Int32Array) =>
    Int32Array.from(ranked.flatMap((list, side) => [...of(list, side)]));
  const scores = Float64Array.from(ranked.flatMap((list) => [...list.scores]));
  const labels = both((list, side) => list.images.map((_, at) => labelIn(side, firstAtLeast(list.firsts, at + 1) - 1)));
  const { order, firsts } = orderedBy(descendingOrder(scores), labels, names.length);
  const sorted = (of: Parameters<typeof both>[0]) => gather(both(of), order, Int32Array);
  const boxes: RankedBoxes = {
    firsts,
    scores: gather(scores, order, Float64Array),
    images: sorted((list, side) => list.images.map((image) => imageIn(side, image))),
    ranks: sorted((list) => list.ranks),
    right: sorted((list) => list.right),
    wrong: sorted((list) => list.wrong),
    truth: {
      images: both(({ truth }, side) => truth.images.map((image) => imageIn(side, image))),
      labels: both(({ truth }, side) => truth.labels.map((label) => labelIn(side, label))),
    },
  };
  return { boxes, names };
}
