import { useState } from 'preact/hooks';
import { ratesOf } from '../../core/counts';
import { thresholdName } from '../../shared/choices';
import type { BinaryResult } from '../../shared/result';
import type { Plots } from '../../shared/view';
import { Figure } from '../figure';
import { Tabs } from '../tabs';
import { CurveChart } from './curve-chart';
import { ErrorsTab } from './errors-tab';
import type { Lit } from './matrix';
import { ModelsTab } from './models-tab';
import { MoreTab } from './more-tab';
import type { Scene } from './scene';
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
}

export function BinaryView({ result, plots, model, label }: Props) {
  const plot = plots.models[model];
  const control = useThreshold(result.models[model], model, thresholdName(result.models, model, label), plot);
  const [lit, setLit] = useState<Lit>();
  const { counts } = control;
  const sides = sidesOf(result);
  const rates = ratesOf(counts);
  const scene: Scene = {
    result,
    plots,
    model,
    current: { ...result.models[model], ...counts, ...rates, threshold: control.threshold },
    control,
    sides,
  };
  const light = (what: Lit) => (isOn: boolean) => setLit(isOn ? what : undefined);
  return (
    <div class="view">
      <section class="top" aria-label="The result and its threshold">
        <div class="figures">
          <Figure
            name="Precision"
            value={rates.precision}
            meaning={precisionMeaning(counts, sides)}
            onPoint={light('precision')}
          />
          <Figure name="Recall" value={rates.recall} meaning={recallMeaning(counts, sides)} onPoint={light('recall')} />
          <Figure
            name="F1"
            value={rates.f1}
            meaning={rates.f1 === null ? 'nothing is flagged or to be found' : 'high only when both are high'}
          />
        </div>
        <CurveChart scene={scene} />
        {plot && control.threshold !== null ? (
          <>
            <ScoreSlider plot={plot} threshold={control.threshold} control={control} sides={sides} />
            <ThresholdBar scene={scene} plot={plot} />
          </>
        ) : (
          <p class="hint">
            Predicted labels are one point. Save the model's scores too, and you get its whole curve and a threshold to
            move.
          </p>
        )}
      </section>
      <Tabs
        tabs={[
          ['Errors', () => <ErrorsTab scene={scene} lit={lit} />],
          result.models.length > 1 && ['Compare', () => <ModelsTab scene={scene} />],
          ['More', () => <MoreTab scene={scene} />],
        ]}
      />
    </div>
  );
}
