import type { Average } from '../core/averages';
import { ratio, type Metric } from '../core/counts';
import { modelIndex, type Result } from './result';

/** The three numbers that stand for a file. With several classes they are the macro averages. */
export interface Headline extends Average {
  readonly model: string;
  readonly isMacro: boolean;
  readonly threshold: number | null;
  /** With several classes, the mean of theirs. */
  readonly averagePrecision: Metric;
}

export function headlineOf(result: Result, modelName: string | undefined): Headline {
  const index = modelIndex(result, modelName);
  if (result.task !== 'binary') {
    const { name, macro, classes } = result.models[index];
    const areas = classes.flatMap(({ averagePrecision }) => averagePrecision ?? []);
    const averagePrecision = ratio(
      areas.reduce((sum, area) => sum + area, 0),
      areas.length,
    );
    return { model: name, isMacro: true, threshold: null, averagePrecision, ...macro };
  }
  const { name, threshold, precision, recall, f1, averagePrecision } = result.models[index];
  return { model: name, isMacro: false, threshold, precision, recall, f1, averagePrecision };
}
