import type { Average } from '../core/averages';
import { modelIndex, type Result } from './result';

/** The three numbers that stand for a file. With several classes they are the macro averages. */
export interface Headline extends Average {
  readonly model: string;
  readonly isMacro: boolean;
  readonly threshold: number | null;
}

export function headlineOf(result: Result, modelName: string | undefined): Headline {
  const index = modelIndex(result, modelName);
  if (result.task !== 'binary') {
    const { name, macro } = result.models[index];
    return { model: name, isMacro: true, threshold: null, ...macro };
  }
  const { name, threshold, precision, recall, f1 } = result.models[index];
  return { model: name, isMacro: false, threshold, precision, recall, f1 };
}
