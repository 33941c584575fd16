import type { BinaryModelResult, BinaryResult } from '../../shared/result';
import type { ModelPlot, Plots } from '../../shared/view';
import type { ThresholdControl } from './use-threshold';
import type { Sides } from './words';

/** What every part of the binary view draws from. */
export interface Scene {
  readonly result: BinaryResult;
  readonly plots: Plots;
  /** The index of the model in the headline. */
  readonly model: number;
  /** That model at the threshold on screen, which may be ahead of `result`. */
  readonly current: BinaryModelResult;
  readonly control: ThresholdControl;
  readonly sides: Sides;
}

/** A scene whose model has scores, and so a plot and a threshold. */
export interface Scored {
  readonly scene: Scene;
  readonly plot: ModelPlot;
  readonly threshold: number;
}

export function shownModels({ result, model, current }: Scene): BinaryModelResult[] {
  return result.models.map((own, index) => (index === model ? current : own));
}
