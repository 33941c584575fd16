import type { BinaryModelResult, BinaryResult } from '../../../shared/result';
import { summarise, type ModelSummary } from '../../../shared/summary';
import type { ModelPlot, Plots } from '../../../shared/view';
import type { RuleLayers } from '../../threshold/pin';
import type { ThresholdControl } from './use-threshold';
import type { ClassNames } from './words';

/** What every part of the binary view draws from. */
export interface BinaryViewModel {
  readonly result: BinaryResult;
  readonly plots: Plots;
  /** The index of the model in the headline. */
  readonly model: number;
  /** That model's result at the threshold on screen, which may be newer than `result`. */
  readonly current: BinaryModelResult;
  /** Set where the problem is one class against the rest. */
  readonly label: string | undefined;
  readonly layers: RuleLayers;
  readonly control: ThresholdControl;
  readonly classNames: ClassNames;
}

/** The view model of a model that has scores, and therefore a plot and a threshold. */
export interface ScoredViewModel {
  readonly viewModel: BinaryViewModel;
  readonly plot: ModelPlot;
  readonly threshold: number;
}

function shownModels({ result, model, current }: BinaryViewModel): BinaryModelResult[] {
  return result.models.map((own, index) => (index === model ? current : own));
}

export function shownSummaries(viewModel: BinaryViewModel): ModelSummary[] {
  return shownModels(viewModel).map((model) => summarise('binary', model));
}
