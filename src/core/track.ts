import { scoreAt, type Axis } from './axis';
import { forEachCornerBlock } from './corners';
import { bestFLevel, forEachPoint } from './curve';
import { countsFromLevel, nextUp, thresholdFor, type Ranking } from './ranking';

/**
 * Exact operating points for the slider and the chart, from flagging nothing to flagging everything.
 * Thinning only leaves points out: each one that is here gives its counts when its threshold is typed in.
 */
export interface Track {
  readonly thresholds: Float64Array;
  /** The lowest level that each point flags, descending. */
  readonly levels: Float64Array;
  readonly tp: Float64Array;
  readonly fp: Float64Array;
  /** Whether it holds every operating point. */
  readonly complete: boolean;
}

/** At most about five times `detail` points; all of them, where there are no more than that. */
export function trackOf(ranking: Ranking, axis: Axis, detail = 600): Track {
  const every = everyLevel(ranking, 5 * detail);
  const levels: number[] = [];
  const counts: { tp: number; fp: number }[] = [];
  for (const level of [Infinity, ...(every ?? thinnedLevels(ranking, axis, detail))]) {
    const point = countsFromLevel(ranking, level);
    const last = counts.at(-1);
    if (last?.tp === point.tp && last.fp === point.fp) continue;
    levels.push(level);
    counts.push(point);
  }
  return {
    thresholds: Float64Array.from(levels, (level) => thresholdFor(ranking, level)),
    levels: Float64Array.from(levels),
    tp: Float64Array.from(counts, ({ tp }) => tp),
    fp: Float64Array.from(counts, ({ fp }) => fp),
    complete: every !== undefined,
  };
}

function everyLevel(ranking: Ranking, most: number): number[] | undefined {
  if (distinctExceeds(ranking.positives.levels, most) || distinctExceeds(ranking.negatives.levels, most)) {
    return undefined;
  }
  const levels: number[] = [];
  forEachPoint(ranking, (level) => levels.push(level));
  return levels.length > most ? undefined : levels;
}

function distinctExceeds(sorted: Float64Array, most: number): boolean {
  let distinct = 0;
  for (let i = 0; i < sorted.length && distinct <= most; i++) if (i === 0 || sorted[i] !== sorted[i - 1]) distinct++;
  return distinct > most;
}

/** Levels at even steps along the slider and the false-positive rate, and the curve's extremes at each recall. */
function thinnedLevels(ranking: Ranking, axis: Axis, detail: number): Float64Array {
  const negatives = ranking.negatives.levels;
  const levels = [bestFLevel(ranking, 1), ...precisionExtremes(ranking, detail)];
  for (let step = 0; step <= detail; step++) {
    levels.push(ranking.sign * scoreAt(axis, step / detail));
    if (negatives.length > 0) levels.push(negatives[Math.round((step / detail) * (negatives.length - 1))]);
  }
  return Float64Array.from(levels).sort().reverse();
}

/**
 * For each band of recall, its corners of highest and lowest precision, and its last. A band that starts with a long
 * step also keeps the point just before that step, where the curve is lowest.
 */
function precisionExtremes(ranking: Ranking, bands: number): number[] {
  const highest = new Float64Array(bands + 1).fill(-1);
  const lowest = new Float64Array(bands + 1).fill(2);
  const kept = new Float64Array((bands + 1) * 3).fill(Infinity);
  const width = ranking.positives.total / bands;
  forEachCornerBlock(ranking, ({ levels, tp, fp }) => {
    for (let i = 0; i < tp.length; i++) {
      const level = levels[i];
      const band = Math.min(bands, Math.floor(tp[i] / width));
      const precision = tp[i] / (tp[i] + fp[i]);
      if (precision > highest[band]) {
        highest[band] = precision;
        kept[band * 3] = level;
      }
      if (precision < lowest[band]) {
        lowest[band] = precision;
        kept[band * 3 + 1] = level;
      }
      kept[band * 3 + 2] = level;
    }
  });
  const corners = [...new Set(kept)];
  return corners.length > bands ? corners : corners.flatMap((level) => [level, nextUp(level)]);
}
