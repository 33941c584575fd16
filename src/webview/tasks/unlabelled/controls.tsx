import { useMemo } from 'preact/hooks';
import { positionOf } from '../../../core/axis';
import { describeGoal, parseGoal } from '../../../shared/goal';
import { THRESHOLD_SOURCES } from '../../../shared/remarks';
import type { UnlabelledModelResult, UnlabelledResult } from '../../../shared/result';
import { fileName, plural, quote, thresholdText } from '../../../shared/text';
import type { ModelPlot } from '../../../shared/view';
import { useChoose, useHost } from '../../host';
import { pointNear } from '../../threshold/operating-point';
import { PinButton, UnpinLink, useShownRules } from '../../threshold/pin';
import { ticksOf } from '../../threshold/ticks';
import type { ThresholdControl } from '../../threshold/use-threshold';
import { Link } from '../../ui/link';
import { NumberBox } from '../../ui/number-box';
import { Slider } from '../../ui/slider';
import type { BodyProps } from '../task-view';

interface Props {
  readonly control: ThresholdControl;
  readonly current: UnlabelledModelResult;
  readonly threshold: number;
}

const WORDS = { label: 'Threshold', sides: [{ title: 'All rows, by their score', text: 'rows' }], kept: 'flagged' };

/** The threshold's slider, under a histogram of all scores. */
export function VolumeSlider({ control, current, threshold, plot }: Props & { readonly plot: ModelPlot }) {
  const { axis, sign, histogram } = plot;
  const bars = useMemo(() => {
    const tallest = Math.max(...histogram.positives);
    // The square root keeps small counts visible.
    const bar = (count: number, bin: number) =>
      count > 0 ? `M${bin + 0.07} -.8v${-Math.max(1, 28 * Math.sqrt(count / tallest))}h.86V-.8z` : '';
    return histogram.positives.map(bar).join('');
  }, [plot]);
  return (
    <Slider
      words={WORDS}
      position={positionOf(axis, threshold)}
      valueText={`${thresholdText(threshold)}: ${plural(current.flagged, 'row')} flagged`}
      keptSide={sign === 1 ? 'above' : 'below'}
      axis={{ name: 'score', ticks: ticksOf(axis) }}
      onMove={(position, slack) => control.moveTo(pointNear(plot, position, slack))}
      onStep={control.step}
    >
      <svg viewBox={`0 -30 ${histogram.positives.length} 60`} preserveAspectRatio="none" aria-hidden="true">
        <path class="positive" d={bars} />
      </svg>
    </Slider>
  );
}

/** The threshold and the band as numbers, and where they came from. */
export function PolicyControls({
  control,
  current,
  threshold,
  result,
  model,
  context,
}: Props & BodyProps<UnlabelledResult>) {
  const { isLive, send } = useHost();
  const choose = useChoose();
  const state = useShownRules(context.layers, result, model, [{ model, value: threshold }]);
  const { review, thresholdBy, thresholdSource } = current;
  const { tuneOn } = result.reading;
  const goal = current.goal?.reached && parseGoal(current.goal.text, current.goal.confidence);
  const source = goal
    ? `meets the goal of ${describeGoal(goal)}${tuneOn ? ` on ${fileName(tuneOn)}` : ''}`
    : `is ${THRESHOLD_SOURCES[thresholdSource]}`;
  const setReview = (value: number | string | undefined) => send({ type: 'options', set: { review: value ?? '' } });
  const wanted = 'Type a number, such as 0.5';
  return (
    <>
      <div class="threshold-bar">
        <label for="threshold">Threshold</label>
        <NumberBox id="threshold" label="Threshold" value={threshold} onCommit={control.set} wanted={wanted} />
        {isLive && <PinButton state={state} />}
      </div>
      {review && isLive && (
        <div class="threshold-bar">
          <label for="review-from">Review from</label>
          <NumberBox
            id="review-from"
            label="Review from"
            value={review.threshold}
            onCommit={setReview}
            wanted={wanted}
          />
          <Link sends={{ type: 'options', set: { review: '' } }}>Remove the band</Link>
        </div>
      )}
      <p class="hint source">
        This threshold {source}. {thresholdBy && `Some values of ${quote(thresholdBy)} have their own. `}
        {review && !isLive && `The review band starts at ${thresholdText(review.threshold)}. `}
        {isLive && <UnpinLink state={state} />}{' '}
        {isLive && current.goal && <Link sends={{ type: 'choose-file', option: 'tuneOn' }}>Tune on another file…</Link>}{' '}
        {isLive && !review && <Link sends={{ type: 'options', set: { review: threshold } }}>Add a review band</Link>}{' '}
        {isLive && (
          <button class="link" onClick={() => choose({ noTruth: false, task: undefined })}>
            Read it with labels
          </button>
        )}
      </p>
    </>
  );
}
