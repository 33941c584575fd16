import type { Metric } from '../core/counts';
import type { Interval } from '../core/wilson';
import { countText } from './text';

interface MetricInfo {
  /** The name as it is written mid-sentence. In a metric that has one value for each k, `{k}` stands for k. */
  readonly label: string;
  /** For the heading of a narrow column. */
  readonly shortLabel?: string;
  readonly meaning: string;
  readonly better: 'higher' | 'lower';
}

const higher = (label: string, meaning: string, shortLabel?: string): MetricInfo => ({
  label,
  meaning,
  shortLabel,
  better: 'higher',
});
const lower = (label: string, meaning: string): MetricInfo => ({ label, meaning, better: 'lower' });

/** The k of the metrics at k, where none is asked for. */
export const USUAL_K = 10;

const BOTH_HIGH = 'high only when both are high';

/** Every metric that is shown, by its path in a model's JSON unless `pathOf` gives another. */
const METRICS = {
  precision: higher('precision', 'the share of the flagged rows that are positive', 'prec.'),
  recall: higher('recall', 'the share of the positives that are flagged'),
  f1: higher('F1', BOTH_HIGH),
  accuracy: higher('accuracy', 'the share of all rows that are right'),
  specificity: higher('specificity', 'the share of the negatives that are left alone'),
  npv: higher('NPV', 'the share of the rows left alone that are negative'),
  prevalence: higher('prevalence', 'the share of the rows that are positive'),
  balancedAccuracy: higher('balanced accuracy', 'the mean of recall and specificity'),
  mcc: higher('MCC', 'the correlation of the flags with the truth, from −1 to 1'),
  kappa: higher('kappa', "Cohen's kappa: the agreement with the truth beyond chance, from −1 to 1"),
  quadraticKappa: higher('quadratic kappa', 'like kappa, but a miss weighs the square of its distance'),
  averagePrecision: higher('average precision', 'the area under the curve', 'AP'),
  prAucTrapezoid: higher('trapezoid area', 'what auc(recall, precision) gives in scikit-learn; it flatters ties'),
  rocAuc: higher('ROC AUC', 'how often a positive outranks a negative; guessing gets 0.500', 'ROC'),
  precisionAtK: higher('precision at {k}', 'the share of the top {k} rows that are positive', 'P@{k}'),
  recallAtK: higher('recall at {k}', 'the share of the relevant documents that are in the top {k}', 'R@{k}'),
  hitRateAtK: higher(
    'hit rate at {k}',
    'how often any of the top {k} is relevant; many scripts call this recall',
    'hit@{k}',
  ),
  ndcgAtK: higher('nDCG@{k}', 'how close the top {k} come to the ideal order'),
  meanReciprocalRank: higher('mean reciprocal rank', 'the mean of 1 / the place of the first relevant document', 'MRR'),
  passRate: higher('pass rate', 'the share of the rows that pass'),
  flagRate: higher('flag rate', 'the share of the rows that are flagged'),
  anyTry: higher('any try', 'the share of the examples that pass at least once'),
  everyTry: higher('every try', 'the share of the examples that pass every time'),
  logLoss: lower('log loss', 'how surprised the model is by the truth'),
  brier: lower('Brier score', 'the mean squared error of the probabilities'),
  'macro.precision': higher('macro precision', 'how often a prediction is right', 'precision'),
  'macro.recall': higher('macro recall', 'how much of a class is found', 'recall'),
  'macro.f1': higher('macro F1', BOTH_HIGH),
  meanAveragePrecision: higher('mean average precision', "the mean of the classes' average precisions", 'mAP'),
  topKAccuracy: higher('top-{k} accuracy', 'how often the true class is among the {k} highest scores'),
  'coco.ap': higher('mAP', "COCO's average precision, over all classes and IoU 0.5 to 0.95"),
  'coco.ap50': higher('mAP at IoU 0.5', 'a rough box is enough'),
  'coco.ap75': higher('mAP at IoU 0.75', 'a box must be tight'),
  'coco.apSmall': higher('mAP, small', 'objects under 32 × 32 pixels'),
  'coco.apMedium': higher('mAP, medium', 'objects up to 96 × 96 pixels'),
  'coco.apLarge': higher('mAP, large', 'larger objects'),
  'coco.ar1': higher('average recall at 1', 'with one box for each image and class'),
  'coco.ar10': higher('average recall at 10', 'with up to 10'),
  'coco.ar100': higher('average recall at 100', 'with up to 100'),
  'coco.arSmall': higher('average recall, small', 'objects under 32 × 32 pixels'),
  'coco.arMedium': higher('average recall, medium', 'objects up to 96 × 96 pixels'),
  'coco.arLarge': higher('average recall, large', 'larger objects'),
} satisfies Record<string, MetricInfo>;

// `Object.keys` forgets which keys an object has.
export const COCO_METRICS = Object.keys(METRICS).filter((key) => key.startsWith('coco.')) as MetricKey[];

export type MetricKey = keyof typeof METRICS;

/** A metric's path in a model's JSON. The pass rate is another name for accuracy. */
export function pathOf<Key extends string>(key: Key): Key | 'accuracy' {
  return key === 'passRate' ? 'accuracy' : key;
}

export interface MetricValue extends MetricInfo {
  readonly key: MetricKey;
  /** Its name in a limit, as in `ndcgAtK.10`. */
  readonly path: string;
  readonly shortLabel: string;
  readonly value: Metric;
  readonly interval: Interval;
}

/** A metric of a model's result or of a slice. Where it has one value for each k, this is at the source's `k`, or the first. */
export function metricOf(source: object, key: MetricKey): MetricValue {
  const all = metricsOf(source, key);
  return (
    all.find(({ path }) => path === `${key}.${String(valueAt(source, 'k'))}`) ?? all.at(0) ?? describe(key, null, null)
  );
}

/** All values of a metric: one for each k, or a single one. The list is empty if the source lacks the metric. */
export function metricsOf(source: object, key: MetricKey): MetricValue[] {
  const values = valuesOf(source, key);
  // Whatever shows a metric names it by its label, so this marks an estimate everywhere.
  return valueAt(source, 'estimated') === true
    ? values.map((metric) => ({
        ...metric,
        label: `estimated ${metric.label}`,
        shortLabel: `est. ${metric.shortLabel}`,
      }))
    : values;
}

function valuesOf(source: object, key: MetricKey): MetricValue[] {
  const found = valueAt(source, pathOf(key));
  if (found === undefined) return [];
  if (typeof found !== 'object' || found === null)
    return [describe(key, found, valueAt(source, `intervals.${pathOf(key)}`))];
  return Object.entries(found).map(([k, value]) =>
    describe(key, value, valueAt(source, `intervals.${key}.${k}`), Number(k)),
  );
}

/** The value at a path such as `macro.f1`: `null` if a parent is `null`, and `undefined` if there is no such field. */
export function valueAt(source: unknown, path: string): unknown {
  return path.split('.').reduce((holder, key): unknown => {
    if (holder === null) return null;
    return typeof holder === 'object' && Object.hasOwn(holder, key) ? Reflect.get(holder, key) : undefined;
  }, source);
}

function describe(key: MetricKey, value: unknown, interval: unknown, k?: number): MetricValue {
  const { label, shortLabel = label, meaning, better } = METRICS[key];
  const withK = (text: string) => text.replace('{k}', k === undefined ? 'k' : countText(k));
  return {
    key,
    path: k === undefined ? pathOf(key) : `${key}.${k}`,
    label: withK(label),
    shortLabel: withK(shortLabel),
    meaning: withK(meaning) + (better === 'lower' ? '; lower is better' : ''),
    better,
    value: typeof value === 'number' ? value : null,
    interval: Array.isArray(interval) ? [Number(interval[0]), Number(interval[1])] : null,
  };
}
