import { useMemo } from 'preact/hooks';
import { positionOf } from '../../core/axis';
import { ratesOf } from '../../core/counts';
import { metricText, thresholdText } from '../../shared/text';
import type { ModelPlot } from '../../shared/view';
import { useHost } from '../host';
import { Slider, type SliderWords } from '../ui/slider';
import { flaggedFrom, type PolicyModel } from './band';
import { pointNear } from './operating-point';
import { ticksOf } from './ticks';
import type { Handle } from './use-handle';
import type { ThresholdControl } from './use-threshold';

interface Props extends Pick<PolicyModel, 'segments'> {
  readonly control: ThresholdControl;
  readonly plot: ModelPlot;
  readonly threshold: number;
  readonly words: SliderWords;
  /** What the threshold gives, for screen readers. The default is precision and recall. */
  readonly outcome?: string;
  readonly band?: { readonly handle: Handle; readonly end: number | undefined; readonly outcome: string };
}

/** The threshold's slider, under a histogram of the scores. */
export function ScoreSlider({ control, plot, threshold, words, outcome, band, segments }: Props) {
  const { isLive } = useHost();
  const { axis, sign } = plot;
  const { precision, recall } = ratesOf(control.counts);
  const bars = useMemo(() => <Bars plot={plot} isByClass={words.sides.length > 1} />, [plot]);
  const ticks = useMemo(() => ticksOf(axis), [axis]);
  const hint = axis.scale === 'linear' ? undefined : 'The axis is stretched where the scores crowd';
  const handleAt = (score: number, handle: Handle, gives: string) => ({
    position: positionOf(axis, score),
    valueText: `${thresholdText(score)}: ${gives}`,
    onMove: (position: number, slack: number) => handle.moveTo(pointNear(plot, position, slack)),
    onStep: handle.step,
  });
  const marks = segments?.map((segment) => Math.round(positionOf(axis, segment.threshold) * 500) / 500);
  return (
    <Slider
      {...handleAt(
        flaggedFrom(plot, threshold, band?.end, segments),
        control,
        outcome ?? `precision ${metricText(precision)}, recall ${metricText(recall)}`,
      )}
      words={words}
      keptSide={sign === 1 ? 'above' : 'below'}
      axis={{ name: 'score', hint, ticks }}
      band={
        band?.end === undefined ? undefined : { ...handleAt(band.end, band.handle, band.outcome), isFixed: !isLive }
      }
      marks={[...new Set(marks)]}
    >
      {bars}
    </Slider>
  );
}

/**
 * Draws positives above the middle and negatives below, or without classes all rows above the bottom. Each side is scaled to
 * its own tallest bar, with a square root so that small counts stay visible.
 */
function Bars({ plot: { histogram }, isByClass }: { plot: ModelPlot; isByClass: boolean }) {
  const [top, tallestBar] = isByClass ? [30, 28] : [60, 56];
  const path = (counts: readonly number[], direction: 1 | -1) => {
    const most = Math.max(...counts);
    const bar = (count: number, bin: number) =>
      `M${bin + 0.07} ${direction * 0.8}v${direction * Math.max(1, tallestBar * Math.sqrt(count / most))}h.86V${direction * 0.8}z`;
    return counts.map((count, bin) => (count > 0 ? bar(count, bin) : '')).join('');
  };
  return (
    <svg viewBox={`0 ${-top} ${histogram.positives.length} 60`} preserveAspectRatio="none" aria-hidden="true">
      <path class={isByClass ? 'positive' : 'negative'} d={path(histogram.positives, -1)} />
      {isByClass && <path class="negative" d={path(histogram.negatives, 1)} />}
    </svg>
  );
}
