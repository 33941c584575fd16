import { useMemo } from 'preact/hooks';
import { positionOf } from '../../core/axis';
import { ratesOf } from '../../core/counts';
import type { PolicyResult } from '../../shared/policy';
import { metricText, thresholdText } from '../../shared/text';
import type { ModelPlot } from '../../shared/view';
import { useHost } from '../host';
import { Slider, type SliderWords } from '../ui/slider';
import { pointNear } from './operating-point';
import { ticksOf } from './ticks';
import type { PolicyControl } from './use-policy';
import type { ThresholdControl } from './use-threshold';

interface Props {
  readonly control: ThresholdControl;
  readonly plot: ModelPlot;
  readonly threshold: number;
  readonly words: SliderWords;
  /** The band and the segments on screen, where the model may have them. */
  readonly policy?: PolicyControl & PolicyResult;
}

/** The threshold's slider, under a histogram of the scores by true class. */
export function ScoreSlider({ control, plot, threshold, words, policy }: Props) {
  const { isLive } = useHost();
  const { axis, sign } = plot;
  const { precision, recall } = ratesOf(control.counts);
  const bars = useMemo(() => <Bars plot={plot} />, [plot]);
  const ticks = useMemo(() => ticksOf(axis), [axis]);
  const hint = axis.scale === 'linear' ? undefined : 'The axis is stretched where the scores crowd';
  const end = policy?.review?.threshold ?? policy?.ahead?.threshold;
  const band = policy &&
    end !== undefined && {
      label: 'Score at which rows are reviewed',
      text: 'reviewed',
      isFixed: !isLive,
      position: positionOf(axis, end),
      valueText: `${thresholdText(end)}${policy.review ? `: recall ${metricText(policy.review.recall)} with the flagged rows` : ''}`,
      onMove: (position: number, slack: number) => policy.handle.moveTo(pointNear(plot, position, slack)),
      onStep: policy.handle.step,
    };
  const marks = policy?.segments?.map((segment) => Math.round(positionOf(axis, segment.threshold) * 500) / 500);
  return (
    <Slider
      words={words}
      position={positionOf(axis, threshold)}
      valueText={`${thresholdText(threshold)}: precision ${metricText(precision)}, recall ${metricText(recall)}`}
      keptSide={sign === 1 ? 'above' : 'below'}
      axis={{ name: 'score', hint, ticks }}
      onMove={(position, slack) => control.moveTo(pointNear(plot, position, slack))}
      onStep={control.step}
      band={band || undefined}
      marks={[...new Set(marks)]}
    >
      {bars}
    </Slider>
  );
}

/**
 * Draws positives above the middle and negatives below. Each side is scaled to its own tallest bar, with a square root
 * so that small counts stay visible.
 */
function Bars({ plot: { histogram } }: { plot: ModelPlot }) {
  const path = (counts: readonly number[], direction: 1 | -1) => {
    const tallest = Math.max(...counts);
    const bar = (count: number, bin: number) =>
      `M${bin + 0.07} ${direction * 0.8}v${direction * Math.max(1, 28 * Math.sqrt(count / tallest))}h.86V${direction * 0.8}z`;
    return counts.map((count, bin) => (count > 0 ? bar(count, bin) : '')).join('');
  };
  return (
    <svg viewBox={`0 -30 ${histogram.positives.length} 60`} preserveAspectRatio="none" aria-hidden="true">
      <path class="positive" d={path(histogram.positives, -1)} />
      <path class="negative" d={path(histogram.negatives, 1)} />
    </svg>
  );
}
