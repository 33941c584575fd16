import { allRowsSentence, cellCountText, labelledRowsSentence } from '../../shared/estimates';
import { metricOf } from '../../shared/metrics';
import { goalRemark, THRESHOLD_SOURCES } from '../../shared/remarks';
import type { BinaryModelResult, BinaryResult, TaskResult } from '../../shared/result';
import { metricText, percentText, quote, thresholdText } from '../../shared/text';
import { metricLines } from '../metric-lines';
import type { Description } from '../task';
import { describePolicy } from './describe-policy';

export function describeBinary({ positive, models, baseline }: TaskResult<BinaryResult>): Description {
  const line = (name: string, text: (model: BinaryModelResult) => string) => [
    name,
    ...models.flatMap((model) => [text(model), '']),
  ];
  const whatIfs = models.flatMap(({ atPrevalence }) => atPrevalence ?? []);
  const ofScores = metricLines(
    models,
    'averagePrecision',
    'prAucTrapezoid',
    'rocAuc',
    'precisionAtK',
    'logLoss',
    'brier',
  );
  const ofAllCells = metricLines(models, 'accuracy', 'balancedAccuracy', 'specificity', 'npv', 'mcc');
  const table = [
    ['', ...models.flatMap(({ name }) => [name, '95%'])],
    line('threshold', ({ threshold }) => (threshold === null ? 'labels' : thresholdText(threshold))),
    ...(models.every(({ unknownCells }) => unknownCells)
      ? (['precision', 'recall', 'f1'] as const).flatMap((key) => {
          const lines = metricLines(models, key);
          return lines.length > 0 ? lines : [line(metricOf({}, key).label, () => metricText(null))];
        })
      : metricLines(models, 'precision', 'recall', 'f1')),
    [],
    line('true positives', (model) => cellCountText(model, 'tp')),
    line('false positives', (model) => cellCountText(model, 'fp')),
    line('false negatives', (model) => cellCountText(model, 'fn')),
    line('true negatives', (model) => cellCountText(model, 'tn')),
    ...(ofAllCells.length === 0 ? [] : [[], ...ofAllCells]),
    ...(models.some(({ threshold }) => threshold === null) ? metricLines(models, 'kappa') : []),
    ...(ofScores.length === 0 ? [] : [[], ...ofScores]),
    ...(whatIfs.length === 0
      ? []
      : [
          [],
          [`if ${percentText(whatIfs[0].prevalence)} were positive`],
          ...metricLines(whatIfs, 'precision', 'averagePrecision'),
        ]),
  ];
  const baselines = `Guessing has a precision of ${metricText(baseline.prevalence)} and an accuracy of ${metricText(baseline.randomAccuracy)}; the majority class, an accuracy of ${metricText(baseline.majorityAccuracy)}.`;
  const ofAllRows = models.flatMap((model) =>
    [
      allRowsSentence(model, positive),
      model.labelledRows && !model.unknownCells && labelledRowsSentence(model.labelledRows),
    ].flatMap((sentence) => (sentence ? (models.length > 1 ? `${quote(model.name)}: ${sentence}` : sentence) : [])),
  );
  const hasBaseline = !models[0].unknownCells;
  const share = hasBaseline ? ` (${models[0].estimated ? 'about ' : ''}${percentText(baseline.prevalence)})` : '';
  return {
    truth: `positive ${quote(positive)}${share}`,
    blocks: [
      { table },
      ...models.flatMap((model) => describePolicy(model, models.length > 1)),
      { lines: [...ofAllRows, ...thresholdRemarks(models), ...(hasBaseline ? [baselines] : [])] },
    ],
  };
}

/** Where each threshold came from, and what a tuned one is likely to give on new data. */
function thresholdRemarks(models: readonly BinaryModelResult[]): string[] {
  const sources = new Set(models.flatMap(({ thresholdSource }) => thresholdSource ?? []));
  const prevalence = models.find(({ goal }) => goal)?.goal?.prevalence;
  const reasons = [...sources].map((source) => {
    const names = models.filter(({ thresholdSource }) => thresholdSource === source).map(({ name }) => quote(name));
    return `The threshold${sources.size > 1 ? ` of ${names.join(', ')}` : ''} is ${THRESHOLD_SOURCES[source]}${source === 'goal' && prevalence !== undefined ? ` if ${percentText(prevalence)} are positive` : ''}.`;
  });
  const expectations = models.flatMap(({ name, goal }) => {
    const remark = goal && goalRemark(goal);
    return remark ? [models.length > 1 ? `${quote(name)}: ${remark}` : remark] : [];
  });
  return [...reasons, ...expectations];
}
