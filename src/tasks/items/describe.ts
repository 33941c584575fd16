import { ITEM_ERRORS, OUTCOME_NAMES } from '../../shared/item-outcomes';
import { THRESHOLD_SOURCES } from '../../shared/remarks';
import type { ItemModelResult } from '../../shared/result';
import { countText, intervalText, metricText, plural, thresholdText } from '../../shared/text';
import { classesToPrint, rateTexts } from '../metric-lines';
import type { TextBlock } from '../task';

/** One model's classes, totals and errors, for a terminal. `all` names the line of totals, as in "all spans". */
export function itemBlocks(model: ItemModelResult, all: string): TextBlock[] {
  const { classes, errors, threshold, thresholdSource, intervals, averagePrecision } = model;
  const { shown, remarks } = classesToPrint(classes);
  const hasOwn = classes.some((ofClass) => ofClass.threshold !== undefined);

  const table = [
    [model.name, 'precision', 'recall', 'F1', 'support', ...(hasOwn ? ['threshold'] : [])],
    ...shown.map((ofClass) => [
      ofClass.label,
      ...rateTexts(ofClass),
      countText(ofClass.support),
      typeof ofClass.threshold === 'number' ? thresholdText(ofClass.threshold) : '',
    ]),
    [],
    [all, ...rateTexts(model), countText(model.tp + model.fn)],
    [
      '95%',
      ...[intervals.precision, intervals.recall, intervals.f1].map((interval) =>
        interval ? intervalText(interval) : '',
      ),
    ],
    ['macro average', ...rateTexts(model.macro)],
    ['weighted average', ...rateTexts(model.weighted)],
  ];
  const lines = [
    ...remarks,
    `Errors: ${ITEM_ERRORS.flatMap((kind) => (errors[kind] === undefined ? [] : `${countText(errors[kind])} ${OUTCOME_NAMES[kind]}`)).join(', ')}.`,
    typeof threshold === 'number' &&
      thresholdSource &&
      `The threshold ${thresholdText(threshold)}${hasOwn ? ' of the other classes' : ''} is ${THRESHOLD_SOURCES[thresholdSource]}.`,
    averagePrecision !== null && `Average precision over the pooled curve is ${metricText(averagePrecision)}.`,
  ];
  return [{ table }, { lines: lines.filter((line) => typeof line === 'string') }];
}

/** "219 boxes of 4 classes". */
export function trueItemsText({ tp, fn, classes }: ItemModelResult, items: Nouns, labels: Nouns): string {
  return `${plural(tp + fn, ...items)} of ${plural(classes.filter(({ support }) => support > 0).length, ...labels)}`;
}

type Nouns = readonly [one: string, several: string];
