import { labelledRowsSentence } from '../../shared/estimates';
import { metricOf, metricsOf } from '../../shared/metrics';
import type { Baseline, PerClassModelResult, PerClassResult } from '../../shared/result';
import { labelShortener } from '../../shared/short-names';
import { capitalised, countText, intervalText, metricText, thresholdText } from '../../shared/text';
import { classesToPrint, rateTexts } from '../metric-lines';
import type { Description, TextBlock } from '../task';

interface Words {
  readonly classes: string;
  readonly accuracy: string;
}

export function describePerClass(
  { models, baseline }: Pick<PerClassResult, 'models' | 'baseline'>,
  words: Words,
): Description {
  return {
    truth: `${countText(models[0].classes.length)} ${words.classes}`,
    blocks: models.flatMap((model) => modelBlocks(model, baseline, words)),
  };
}

function modelBlocks(model: PerClassModelResult, baseline: Baseline, words: Words): TextBlock[] {
  const { classes } = model;
  const { shown, remarks } = classesToPrint(classes);
  const shortLabel = labelShortener(classes.map(({ label }) => label));
  const hasScores = classes.some(({ averagePrecision }) => averagePrecision !== null);
  const hasThresholds = classes.some(({ threshold }) => typeof threshold === 'number');

  const table = [
    [
      model.estimated ? `${model.name} (estimated)` : model.name,
      'precision',
      'recall',
      'F1',
      'support',
      ...(hasScores ? ['avg precision', 'ROC AUC'] : []),
      ...(hasThresholds ? ['threshold'] : []),
    ],
    ...shown.map((ofClass) => [
      shortLabel(ofClass.label, 40),
      ...rateTexts(ofClass),
      countText(ofClass.support),
      ...(hasScores ? [ofClass.averagePrecision, ofClass.rocAuc].map(metricText) : []),
      ...(typeof ofClass.threshold === 'number' ? [thresholdText(ofClass.threshold)] : []),
    ]),
    [],
    ...(['macro', 'weighted', 'micro'] as const).map((kind) => [`${kind} average`, ...rateTexts(model[kind])]),
  ];
  const topK = Object.entries(model.topKAccuracy ?? {}).map(([k, share]) => `, top-${k} ${metricText(share)}`);
  const [ofAccuracy, ofMacro] = [model.intervals.accuracy, model.intervals.macro.f1].map((interval) =>
    interval ? ` (95% interval ${intervalText(interval)})` : '',
  );
  const accuracy = `${words.accuracy} ${metricText(model.accuracy)}${ofAccuracy}${topK.join('')}; the majority gets ${metricText(baseline.majorityAccuracy)} and guessing ${metricText(baseline.randomAccuracy)}.`;
  const kappas = [...metricsOf(model, 'kappa'), ...metricsOf(model, 'quadraticKappa')];
  const lines = [
    ...remarks,
    `${capitalised(metricOf(model, 'macro.f1').label)} ${metricText(model.macro.f1)}${ofMacro}.`,
    model.estimated ? `Estimated ${accuracy.charAt(0).toLowerCase()}${accuracy.slice(1)}` : accuracy,
    ...(kappas.length > 0
      ? [`${capitalised(kappas.map(({ label, value }) => `${label} ${metricText(value)}`).join(', '))}.`]
      : []),
    ...(model.labelledRows ? [labelledRowsSentence(model.labelledRows, 'macro ')] : []),
  ];
  return [{ table }, { lines }];
}
