import type { Metric } from '../core/counts';
import { describeFilter } from '../shared/choices';
import { expectationRemark, THRESHOLD_SOURCES } from '../shared/remarks';
import type { BinaryModelResult, BinaryResult, ClassesModelResult, ClassesResult, Result } from '../shared/result';
import { countText, intervalText, metricText, percentText, plural, quote, thresholdText } from '../shared/text';
import { inert } from './inert';
import { slicesText } from './slices-text';
import { tableText } from './table';

/** A result as a person reads it in a terminal. */
export function resultText(file: string, result: Result): string {
  const body =
    result.task === 'binary'
      ? binaryText(result)
      : result.models.map((model) => classesText(result, model)).join('\n\n');
  return [readingText(file, result), body, ...slicesText(result.models)].join('\n\n');
}

function readingText(file: string, result: Result): string {
  const { format, labels, id, weight, count, where, tuneOn, config, lowerIsPositive } = result.reading;
  const classes =
    result.task === 'binary'
      ? `positive ${quote(result.positive)} (${percentText(result.baseline.prevalence)})`
      : `${countText(result.models[0].classes.length)} ${result.task === 'multiclass' ? 'classes' : 'labels'}`;
  const extras = [
    labels !== undefined && `labels from ${labels}, paired by ${id === undefined ? 'position' : quote(id)}`,
    lowerIsPositive && 'lower scores are positive',
    weight !== undefined && `weighted by ${quote(weight)}`,
    count !== undefined && `counted by ${quote(count)}`,
    where !== undefined && `where ${where.map(describeFilter).join(', ')}`,
    tuneOn !== undefined && `goal met on ${tuneOn}`,
    config !== undefined && `settings from ${config}`,
  ].filter((part) => part !== false);
  const head = `${file}: ${plural(result.rows, 'row')} of ${format}; truth ${quote(result.truth)}, ${classes}`;
  return [head, ...extras.map((extra) => `  ${extra}`)].map(inert).join('\n');
}

function binaryText({ models, baseline }: BinaryResult): string {
  const line = (name: string, text: (model: BinaryModelResult) => string) => [
    name,
    ...models.flatMap((model) => [text(model), '']),
  ];
  const metric = (name: string, of: (model: BinaryModelResult) => Metric) =>
    line(name, (model) => metricText(of(model)));
  const estimate = (name: string, key: keyof BinaryModelResult['intervals']) => [
    name,
    ...models.flatMap((model) => [
      metricText(model[key]),
      model.intervals[key] ? intervalText(model.intervals[key]) : '',
    ]),
  ];
  const whatIf = models[0].atPrevalence?.prevalence;
  const table = tableText([
    ['', ...models.flatMap(({ name }) => [name, '95%'])],
    line('threshold', ({ threshold }) => (threshold === null ? 'labels' : thresholdText(threshold))),
    estimate('precision', 'precision'),
    estimate('recall', 'recall'),
    estimate('F1', 'f1'),
    [],
    line('true positives', ({ tp }) => countText(tp)),
    line('false positives', ({ fp }) => countText(fp)),
    line('false negatives', ({ fn }) => countText(fn)),
    line('true negatives', ({ tn }) => countText(tn)),
    [],
    estimate('accuracy', 'accuracy'),
    metric('balanced accuracy', ({ balancedAccuracy }) => balancedAccuracy),
    metric('specificity', ({ specificity }) => specificity),
    metric('MCC', ({ mcc }) => mcc),
    [],
    estimate('average precision', 'averagePrecision'),
    metric('trapezoid area', ({ prAucTrapezoid }) => prAucTrapezoid),
    estimate('ROC AUC', 'rocAuc'),
    ...Object.keys(models[0].precisionAtK).map((k) =>
      metric(`precision at ${k}`, ({ precisionAtK }) => precisionAtK[k]),
    ),
    metric('log loss', ({ logLoss }) => logLoss),
    metric('Brier score', ({ brier }) => brier),
    ...(whatIf === undefined
      ? []
      : [
          [],
          [`if ${percentText(whatIf)} were positive`],
          metric('precision', ({ atPrevalence }) => atPrevalence?.precision ?? null),
          metric('average precision', ({ atPrevalence }) => atPrevalence?.averagePrecision ?? null),
        ]),
  ]);
  const sources = new Set(models.flatMap(({ thresholdSource }) => thresholdSource ?? []));
  const reasons = [...sources].map((source) => {
    const names = models.filter(({ thresholdSource }) => thresholdSource === source).map(({ name }) => quote(name));
    return inert(`The threshold${sources.size > 1 ? ` of ${names.join(', ')}` : ''} is ${THRESHOLD_SOURCES[source]}.`);
  });
  const expectations = models.flatMap(({ name, goal }) => {
    const remark = goal && expectationRemark(goal);
    return remark ? [inert(models.length > 1 ? `${quote(name)}: ${remark}` : remark)] : [];
  });
  const baselines = `Guessing has a precision of ${metricText(baseline.prevalence)} and an accuracy of ${metricText(baseline.randomAccuracy)}; the majority class, an accuracy of ${metricText(baseline.majorityAccuracy)}.`;
  return [table, '', ...reasons, ...expectations, baselines].join('\n');
}

const MOST_CLASSES = 30;

function classesText({ task, baseline }: ClassesResult, model: ClassesModelResult): string {
  const { classes } = model;
  const shown =
    classes.length > MOST_CLASSES
      ? [...classes].sort((a, b) => (a.f1 ?? 0) - (b.f1 ?? 0)).slice(0, MOST_CLASSES)
      : classes;
  const scored = classes.some(({ averagePrecision }) => averagePrecision !== null);
  const cut = classes.some(({ threshold }) => typeof threshold === 'number');
  const table = tableText([
    [
      model.name,
      'precision',
      'recall',
      'F1',
      'support',
      ...(scored ? ['avg precision', 'ROC AUC'] : []),
      ...(cut ? ['threshold'] : []),
    ],
    ...shown.map((own) => [
      own.label,
      ...[own.precision, own.recall, own.f1].map(metricText),
      countText(own.support),
      ...(scored ? [own.averagePrecision, own.rocAuc].map(metricText) : []),
      ...(typeof own.threshold === 'number' ? [thresholdText(own.threshold)] : []),
    ]),
    [],
    ...(['macro', 'weighted', 'micro'] as const).map((kind) => [
      `${kind} average`,
      ...[model[kind].precision, model[kind].recall, model[kind].f1].map(metricText),
    ]),
  ]);
  const topK = Object.entries(model.topKAccuracy ?? {}).map(([k, share]) => `, top-${k} ${metricText(share)}`);
  const accuracy = `${task === 'multilabel' ? 'Every label right:' : 'Accuracy'} ${metricText(model.accuracy)}${topK.join('')}; the majority gets ${metricText(baseline.majorityAccuracy)} and guessing ${metricText(baseline.randomAccuracy)}.`;
  const cutNote =
    shown === classes
      ? []
      : [`These are the ${MOST_CLASSES} lowest in F1 of ${countText(classes.length)}; --json lists all.`];
  return [table, '', ...cutNote, accuracy].join('\n');
}
