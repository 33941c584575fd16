import type { ComponentChildren } from 'preact';
import { useRef } from 'preact/hooks';
import type { Tick } from '../chart/options';

export interface SliderWords {
  /** For screen readers. */
  readonly label: string;
  /** Names what lies above and below the rail. */
  readonly sides: readonly { readonly title: string; readonly text: string }[];
  /** What happens on the shaded side. */
  readonly kept: string;
}

interface SliderHandle {
  /** From 0 to 1. */
  readonly position: number;
  readonly valueText: string;
  /** `slack` is how far the position may be rounded. */
  readonly onMove: (position: number, slack: number) => void;
  readonly onStep: (toward: 1 | -1) => void;
}

/** The review band: a hatched range that runs from the slider's handle to a second one, away from the shaded side. */
interface SliderBand extends SliderHandle {
  readonly isFixed: boolean;
}

interface Props extends SliderHandle {
  readonly words: SliderWords;
  readonly keptSide: 'above' | 'below';
  readonly axis: { readonly name: string; readonly hint?: string; readonly ticks: readonly Tick[] };
  readonly band?: SliderBand;
  /** The positions of small marks on the rail. */
  readonly marks?: readonly number[];
  /** The bars behind the rail. */
  readonly children: ComponentChildren;
}

/** A slider under some bars. Dragging anywhere on either moves the nearest handle. */
export function Slider({ words, keptSide, axis, band, marks = [], children, ...first }: Props) {
  const { position } = first;
  const percent = (share: number) => `${share * 100}%`;
  const second = useRef<HTMLDivElement>(null);
  const holdsSecond = useRef(false);
  const placeOf = (event: TrackEvent) => {
    const { left, width } = event.currentTarget.getBoundingClientRect();
    return [(event.clientX - left) / width, 1 / width] as const;
  };
  const drag = (event: TrackEvent) => (holdsSecond.current ? band : first)?.onMove(...placeOf(event));
  const grab = (event: TrackEvent) => {
    if (event.button !== 0) return;
    // Comparing with the middle also tells two handles apart that lie on each other.
    const isBelow = band && placeOf(event)[0] < (position + band.position) / 2;
    holdsSecond.current = band?.isFixed === false && isBelow === (keptSide === 'above');
    event.currentTarget.setPointerCapture(event.pointerId);
    drag(event);
  };
  const bandShare = band ? Math.abs(position - band.position) : 0;
  const keptShare = keptSide === 'above' ? 1 - position : position;

  return (
    <div class="slider">
      <div class="sides" aria-hidden="true">
        {words.sides.map(({ title, text }, side) => (
          <span key={side} class={side === 0 ? 'positive' : undefined} title={title}>
            {text}
          </span>
        ))}
      </div>
      <div
        class="track"
        onPointerDown={grab}
        onPointerMove={(event) => event.currentTarget.hasPointerCapture(event.pointerId) && drag(event)}
        onPointerUp={() => holdsSecond.current && second.current?.focus()}
      >
        <div class="area" {...sliderRole(words.label, first)}>
          <div class={`flagged ${keptSide}`} style={{ width: percent(keptShare) }}>
            {keptShare > 0.2 && <span>{keptSide === 'above' ? `${words.kept} →` : `← ${words.kept}`}</span>}
          </div>
          {band && (
            <div class="band" style={{ left: percent(Math.min(position, band.position)), width: percent(bandShare) }}>
              {bandShare > 0.2 && <span>reviewed</span>}
            </div>
          )}
          {children}
          <div class="rail" />
          {marks.map((at) => (
            <div key={at} class="mark" style={{ left: percent(at) }} />
          ))}
          <div class="thumb" style={{ left: percent(position) }} />
        </div>
        {band && (
          <div
            ref={second}
            class="thumb second"
            style={{ left: percent(band.position) }}
            {...(!band.isFixed && sliderRole('Score at which rows are reviewed', band))}
          />
        )}
      </div>
      <span title={axis.hint}>{axis.name}</span>
      <div class="ticks" aria-hidden="true">
        {axis.ticks.map(({ text, at }) => (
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

type TrackEvent = PointerEvent & { currentTarget: HTMLElement };

/** The attributes that make an element a slider for the keyboard and for screen readers. */
function sliderRole(label: string, { position, valueText, onMove, onStep }: SliderHandle) {
  return {
    role: 'slider',
    tabIndex: 0,
    'aria-label': label,
    'aria-valuemin': 0,
    'aria-valuemax': 100,
    'aria-valuenow': Math.round(position * 100),
    'aria-valuetext': valueText,
    onKeyDown(event: KeyboardEvent) {
      const toward = STEP_KEYS.get(event.key);
      const jump = JUMP_KEYS.get(event.key);
      if (toward) onStep(toward);
      else if (jump) onMove(position + jump, 0.005);
      else return;
      event.preventDefault();
    },
  } as const;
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
