import { useMemo } from 'preact/hooks';
import { positionOf } from '../../../core/axis';
import { describeGoal, parseGoal } from '../../../shared/goal';
import { THRESHOLD_SOURCES } from '../../../shared/remarks';
import type { UnlabelledResult } from '../../../shared/result';
import { fileName, plural, quote, thresholdText } from '../../../shared/text';
import { reviewRule } from '../../../shared/threshold-rules';
import type { ModelPlot } from '../../../shared/view';
import { useChoose, useHost } from '../../host';
import { pointNear } from '../../threshold/operating-point';
import { PinButton, UnpinLink, useShownRules } from '../../threshold/pin';
import { ticksOf } from '../../threshold/ticks';
import { Link } from '../../ui/link';
import { NumberBox } from '../../ui/number-box';
import { Slider } from '../../ui/slider';
import type { BodyProps } from '../task-view';
import type { VolumeControls } from './use-volumes';

interface Props extends VolumeControls {
  readonly plot: ModelPlot;
}

const WORDS = { label: 'Threshold', sides: [{ title: 'All rows, by their score', text: 'rows' }], kept: 'flagged' };

/** The threshold's slider, under a histogram of all scores. */
export function VolumeSlider({ control, current, threshold, plot, band, bandEnd }: Props) {
  const { isLive } = useHost();
  const { axis, sign, histogram } = plot;
  const bars = useMemo(() => {
    const tallest = Math.max(...histogram.positives);
    // The square root keeps small counts visible.
    const bar = (count: number, bin: number) =>
      count > 0 ? `M${bin + 0.07} 0v${-Math.max(1, 56 * Math.sqrt(count / tallest))}h.86V0z` : '';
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
      band={
        bandEnd === undefined
          ? undefined
          : {
              label: 'Score at which rows are reviewed',
              text: 'reviewed',
              isFixed: !isLive,
              position: positionOf(axis, bandEnd),
              valueText: `${thresholdText(bandEnd)}: ${plural(current.reviewed ?? 0, 'row')} reviewed`,
              onMove: (position, slack) => band.moveTo(pointNear(plot, position, slack)),
              onStep: band.step,
            }
      }
    >
      <svg viewBox={`0 -60 ${histogram.positives.length} 60`} preserveAspectRatio="none" aria-hidden="true">
        <path class="negative" d={bars} />
      </svg>
    </Slider>
  );
}

/** The threshold and the band as numbers, and where they came from. */
export function PolicyControls({
  control,
  band,
  plot,
  current,
  threshold,
  result,
  model,
  context,
}: Props & BodyProps<UnlabelledResult>) {
  const { isLive } = useHost();
  const choose = useChoose();
  const state = useShownRules(context.layers, result, model, [{ model, value: threshold }]);
  const { review, thresholdBy, thresholdSource } = current;
  const { tuneOn } = result.reading;
  const goal = current.goal?.reached && parseGoal(current.goal.text, current.goal.confidence);
  const source = goal
    ? `meets the goal of ${describeGoal(goal)}${tuneOn ? ` on ${fileName(tuneOn)}` : ''}`
    : `is ${THRESHOLD_SOURCES[thresholdSource]}`;
  const hasBandRule = reviewRule(context.layers.given, context.layers.pinned) !== undefined;
  // A new band is as large as the flagged rows.
  const { tp, thresholds } = plot.curve;
  const startingEnd = thresholds.at(tp.findIndex((taken) => taken >= 2 * current.flagged));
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
            onCommit={band.set}
            wanted={wanted}
          />
        </div>
      )}
      <p class="hint source">
        This threshold {source}. {thresholdBy && `Some values of ${quote(thresholdBy)} have their own. `}
        {review && !isLive && `The review band starts at ${thresholdText(review.threshold)}. `}
        {isLive && <UnpinLink state={state} />}{' '}
        {isLive && current.goal && <Link sends={{ type: 'choose-file', option: 'tuneOn' }}>Tune on another file…</Link>}{' '}
        {isLive && (
          <button class="link" onClick={() => band.set(hasBandRule ? undefined : startingEnd)}>
            {hasBandRule ? 'Remove the band' : 'Add a review band'}
          </button>
        )}{' '}
        {isLive && (
          <button class="link" onClick={() => choose({ noTruth: false, task: undefined })}>
            Read it with labels
          </button>
        )}
      </p>
    </>
  );
}
