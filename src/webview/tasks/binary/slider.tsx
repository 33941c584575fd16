import { useMemo } from 'preact/hooks';
import { positionOf } from '../../../core/axis';
import { ratesOf } from '../../../core/counts';
import { metricText, thresholdText } from '../../../shared/text';
import type { ModelPlot } from '../../../shared/view';
import { pointNear } from './operating-point';
import { ticksOf } from './ticks';
import type { ScoredViewModel } from './view-model';
import { brief } from './words';

/** The threshold's slider, under a histogram of the scores by true class. Dragging anywhere on either moves it. */
export function ScoreSlider({ viewModel: { control, classNames }, plot, threshold }: ScoredViewModel) {
  const { axis, sign } = plot;
  const position = positionOf(axis, threshold);
  const percent = (share: number) => `${share * 100}%`;
  const { precision, recall } = ratesOf(control.counts);

  const drag = (event: PointerEvent & { currentTarget: HTMLElement }) => {
    const { left, width } = event.currentTarget.getBoundingClientRect();
    control.moveTo(pointNear(plot, (event.clientX - left) / width, 1 / width));
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const toward = STEP_KEYS.get(event.key);
    const jump = JUMP_KEYS.get(event.key);
    if (toward) control.step(toward);
    else if (jump) control.moveTo(pointNear(plot, position + jump, 0.005));
    else return;
    event.preventDefault();
  };

  const bars = useMemo(() => <Bars plot={plot} />, [plot]);
  const ticks = useMemo(() => ticksOf(axis), [axis]);
  const flaggedShare = sign === 1 ? 1 - position : position;
  return (
    <div class="slider">
      <div class="sides" aria-hidden="true">
        <span class="positive" title={classNames.positive}>
          {brief(classNames.positive)}
        </span>
        <span title={classNames.negative}>{brief(classNames.negative)}</span>
      </div>
      <div
        class="area"
        role="slider"
        tabIndex={0}
        aria-label="Score at which rows are flagged"
        aria-valuemin={0}
        aria-valuemax={100}
        aria-valuenow={Math.round(position * 100)}
        aria-valuetext={`${thresholdText(threshold)}: precision ${metricText(precision)}, recall ${metricText(recall)}`}
        onKeyDown={onKeyDown}
        onPointerDown={(event) => {
          if (event.button !== 0) return;
          event.currentTarget.setPointerCapture(event.pointerId);
          drag(event);
        }}
        onPointerMove={(event) => event.currentTarget.hasPointerCapture(event.pointerId) && drag(event)}
      >
        <div class={`flagged ${sign === 1 ? 'above' : 'below'}`} style={{ width: percent(flaggedShare) }}>
          {flaggedShare > 0.2 && <span>{sign === 1 ? 'flagged →' : '← flagged'}</span>}
        </div>
        {bars}
        <div class="rail" />
        <div class="thumb" style={{ left: percent(position) }} />
      </div>
      <span
        class="axis-name"
        title={axis.scale === 'linear' ? undefined : 'The axis is stretched where the scores crowd'}
      >
        score
      </span>
      <div class="ticks" aria-hidden="true">
        {ticks.map(({ text, at }) => (
          <span
            key={at}
            style={{
              left: percent(at),
              transform: `translateX(${at < 0.05 ? '-4px' : at > 0.95 ? 'calc(4px - 100%)' : '-50%'})`,
            }}
          >
            {text}
          </span>
        ))}
      </div>
    </div>
  );
}

const STEP_KEYS = new Map<string, 1 | -1>([
  ['ArrowRight', 1],
  ['ArrowUp', 1],
  ['ArrowLeft', -1],
  ['ArrowDown', -1],
]);
const JUMP_KEYS = new Map([
  ['PageUp', 0.1],
  ['PageDown', -0.1],
  ['End', 1],
  ['Home', -1],
]);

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
