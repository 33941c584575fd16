import type { Result } from '../../shared/result';
import type { ModelSummary } from '../../shared/summary';
import type { ModelPlot } from '../../shared/view';
import type { BodyProps } from '../tasks/task-view';
import type { PolicyControl } from './use-policy';
import type { ThresholdControl, ThresholdModel } from './use-threshold';

/** What the curve, the slider and the threshold's controls draw from. */
export interface ThresholdViewModel<R extends Result = Result> extends BodyProps<R> {
  /** The result of the model in the headline at the threshold on screen, which may be newer than `result`. */
  readonly current: ThresholdModel;
  /** The file's own models, at the thresholds on screen. */
  readonly summaries: readonly ModelSummary[];
  readonly control: ThresholdControl;
  /** Set for a binary file, but not for one class of several. */
  readonly policy?: PolicyControl;
}

/** A view model whose model has scores, and therefore a plot and a threshold. */
export interface Scored<ViewModel = ThresholdViewModel> {
  readonly viewModel: ViewModel;
  readonly plot: ModelPlot;
  readonly threshold: number;
}
