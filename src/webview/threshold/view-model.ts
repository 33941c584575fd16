import type { Result } from '../../shared/result';
import type { ModelPlot, Plots } from '../../shared/view';
import type { RuleLayers } from './pin';
import type { ThresholdControl, ThresholdModel } from './use-threshold';

/** What the curve, the slider and the threshold's controls draw from. */
export interface ThresholdViewModel {
  readonly result: Result;
  readonly plots: Plots;
  /** The index of the model in the headline. */
  readonly model: number;
  /** That model's result at the threshold on screen, which may be newer than `result`. */
  readonly current: ThresholdModel;
  /** Set where one class is open. */
  readonly label: string | undefined;
  readonly layers: RuleLayers;
  readonly control: ThresholdControl;
}

/** A view model whose model has scores, and therefore a plot and a threshold. */
export interface Scored<ViewModel = ThresholdViewModel> {
  readonly viewModel: ViewModel;
  readonly plot: ModelPlot;
  readonly threshold: number;
}
