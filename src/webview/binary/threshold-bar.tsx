import { THRESHOLD_SOURCES } from '../../shared/remarks';
import type { ModelPlot } from '../../shared/view';
import { NumberBox } from '../number-box';
import type { Scene } from './scene';

export function ThresholdBar({ scene: { control, current }, plot }: { scene: Scene; plot: ModelPlot }) {
  const source = control.isConfirmed ? current.thresholdSource : 'given';
  return (
    <>
      <div class="threshold-bar">
        <label for="threshold">Threshold</label>
        <NumberBox
          id="threshold"
          label="Threshold"
          value={control.threshold ?? undefined}
          onCommit={control.set}
          wanted="Type a number, such as 0.5"
        />
        <button class="secondary" disabled={current.recall === null} onClick={() => control.set(plot.bestF1Threshold)}>
          Best F1
        </button>
      </div>
      <p class="hint source">
        {source && `This threshold is ${THRESHOLD_SOURCES[source]}. `}
        {source === 'given' && (
          <button class="link" title="Go back to the starting threshold" onClick={() => control.set(undefined)}>
            Reset
          </button>
        )}
      </p>
    </>
  );
}
