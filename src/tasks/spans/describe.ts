import type { Average } from '../../core/averages';
import { THRESHOLD_SOURCES } from '../../shared/remarks';
import { SPAN_ERRORS, type SpansModelResult, type SpansResult, type TaskResult } from '../../shared/result';
import { OUTCOME_NAMES } from '../../shared/rows';
import { countText, intervalText, metricText, plural, thresholdText } from '../../shared/text';
import type { Description, TextBlock } from '../task';

const MAX_TYPES = 30;

export function describeSpans({ models }: TaskResult<SpansResult>): Description {
  const [{ tp, fn, classes }] = models;
  return {
    truth: `${plural(tp + fn, 'span')} of ${plural(classes.filter(({ support }) => support > 0).length, 'type')}`,
    blocks: models.flatMap(modelBlocks),
  };
}

function modelBlocks(model: SpansModelResult): TextBlock[] {
  const { classes, errors, threshold, thresholdSource, intervals, averagePrecision } = model;
  const shown =
    classes.length > MAX_TYPES ? classes.toSorted((a, b) => (a.f1 ?? 0) - (b.f1 ?? 0)).slice(0, MAX_TYPES) : classes;
  const rates = ({ precision, recall, f1 }: Average) => [precision, recall, f1].map(metricText);
  const table = [
    [model.name, 'precision', 'recall', 'F1', 'support'],
    ...shown.map((own) => [own.label, ...rates(own), countText(own.support)]),
    [],
    ['all spans', ...rates(model), countText(model.tp + model.fn)],
    [
      '95%',
      ...[intervals.precision, intervals.recall, intervals.f1].map((interval) =>
        interval ? intervalText(interval) : '',
      ),
    ],
    ['macro average', ...rates(model.macro)],
    ['weighted average', ...rates(model.weighted)],
  ];
  const lines = [
    shown !== classes &&
      `These are the ${MAX_TYPES} lowest in F1 of ${plural(classes.length, 'type')}; --json lists all.`,
    `Errors: ${SPAN_ERRORS.map((kind) => `${countText(errors[kind])} ${OUTCOME_NAMES[kind]}`).join(', ')}.`,
    threshold !== null &&
      thresholdSource !== null &&
      `The threshold ${thresholdText(threshold)} is ${THRESHOLD_SOURCES[thresholdSource]}. Average precision is ${metricText(averagePrecision)}.`,
  ];
  return [{ table }, { lines: lines.filter((line) => line !== false) }];
}
