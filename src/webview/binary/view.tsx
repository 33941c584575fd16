import { useState } from 'preact/hooks';
import { thresholdName } from '../../shared/choices';
import type { BinaryResult } from '../../shared/result';
import type { Plots } from '../../shared/view';
import type { Around } from '../around';
import { useCommonTabs } from '../common-tabs';
import { Figure } from '../figure';
import { Tabs } from '../tabs';
import { CurveChart } from './curve-chart';
import { ErrorsTab } from './errors-tab';
import type { Lit } from './matrix';
import { MoreTab } from './more/tab';
import { movedTo } from './operating-point';
import { shownModels, type Scene } from './scene';
import { ScoreSlider } from './slider';
import { ThresholdBar } from './threshold-bar';
import { useThreshold } from './use-threshold';
import { precisionMeaning, recallMeaning, sidesOf } from './words';

interface Props {
  readonly result: BinaryResult;
  readonly plots: Plots;
  readonly model: number;
  /** Set where this is one class of several. */
  readonly label: string | undefined;
  readonly around: Around;
}

export function BinaryView({ result, plots, model, label, around }: Props) {
  const plot = plots.models[model];
  const control = useThreshold(result.models[model], model, thresholdName(result.models, model, label), plot);
  const [lit, setLit] = useState<Lit>();
  const { counts, threshold } = control;
  const sides = sidesOf(result);
  const own = result.models[model];
  const current =
    control.isConfirmed || threshold === null
      ? own
      : movedTo(own, { threshold, counts }, result.reading.weight !== undefined);
  const { intervals } = current;
  const scene: Scene = { result, plots, model, current, control, sides };
  const commonTabs = useCommonTabs(around, shownModels(scene), model, `${plots.key} ${String(own.threshold)}`);
  const rough = result.problems.find(({ code }) => code === 'few-positives');
  const light = (what: Lit) => (isOn: boolean) => setLit(isOn ? what : undefined);
  return (
    <div class="view">
      <section class="top" aria-label="The result and its threshold">
        <div class="figures">
          <Figure
            name="Precision"
            value={current.precision}
            interval={intervals.precision}
            meaning={precisionMeaning(counts, sides)}
            onPoint={light('precision')}
          />
          <Figure
            name="Recall"
            value={current.recall}
            interval={intervals.recall}
            meaning={recallMeaning(counts, sides)}
            onPoint={light('recall')}
          />
          <Figure
            name="F1"
            value={current.f1}
            interval={intervals.f1}
            meaning={current.f1 === null ? 'nothing is flagged or to be found' : 'high only when both are high'}
          />
        </div>
        {rough && <p class="hint rough">{rough.message}</p>}
        <CurveChart scene={scene} competition={around.competition} />
        {plot && threshold !== null ? (
          <>
            <ScoreSlider scene={scene} plot={plot} threshold={threshold} />
            <ThresholdBar scene={scene} plot={plot} threshold={threshold} />
          </>
        ) : (
          <p class="hint">
            {current.precision === null
              ? 'Nothing is flagged, so the chart is empty.'
              : 'Predicted labels are one point.'}{' '}
            Save the model's scores too, and you get its whole curve and a threshold to move.
          </p>
        )}
      </section>
      <Tabs
        jump={around.jump}
        tabs={[
          ['Errors', () => <ErrorsTab scene={scene} lit={lit} />],
          ...commonTabs,
          ['More', () => <MoreTab scene={scene} />],
        ]}
      />
    </div>
  );
}
