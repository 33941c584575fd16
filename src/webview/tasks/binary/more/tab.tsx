import { useKept } from '../../../host';
import type { BinaryViewModel } from '../view-model';
import { CalibrationChart } from './calibration-chart';
import { Clinical } from './clinical';
import { Metrics } from './metrics';
import { RocChart } from './roc-chart';
import { ThresholdChart } from './threshold-chart';

const CHARTS = new Map([
  ['By threshold', { Chart: ThresholdChart, name: 'thresholds' }],
  ['ROC', { Chart: RocChart, name: 'roc' }],
  ['Calibration', { Chart: CalibrationChart, name: 'calibration' }],
] as const);

/** Other views of the same model, one at a time. All charts show the same threshold, and each can move it. */
export function MoreTab({ viewModel, sliceable }: { viewModel: BinaryViewModel; sliceable: readonly string[] }) {
  const { plots, model, current } = viewModel;
  const [open, setOpen] = useKept('more', 'Metrics');
  const plot = plots.models[model];
  const scored = plot && current.threshold !== null ? { viewModel, plot, threshold: current.threshold } : undefined;
  const chart = scored && [...CHARTS].find(([title]) => title === open)?.[1];
  return (
    <>
      <div class="legend" role="group" aria-label="View">
        {['Metrics', ...(scored ? CHARTS.keys() : []), 'Clinical'].map((title) => (
          <button key={title} aria-pressed={title === open} onClick={() => setOpen(title)}>
            {title}
          </button>
        ))}
      </div>
      <div data-chart={chart?.name}>
        {chart ? (
          <chart.Chart {...scored} />
        ) : open === 'Clinical' ? (
          <Clinical viewModel={viewModel} sliceable={sliceable} />
        ) : (
          <Metrics viewModel={viewModel} />
        )}
      </div>
    </>
  );
}
