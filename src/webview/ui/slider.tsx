import type { ComponentChildren } from 'preact';
import type { Tick } from '../chart/options';

export interface SliderWords {
  /** For screen readers. */
  readonly label: string;
  /** Names what lies above and below the rail. */
  readonly sides: readonly { readonly title: string; readonly text: string }[];
  /** What happens on the shaded side. */
  readonly kept: string;
}

interface Props {
  readonly words: SliderWords;
  /** From 0 to 1. */
  readonly position: number;
  readonly valueText: string;
  readonly keptSide: 'above' | 'below';
  readonly axis: { readonly name: string; readonly hint?: string; readonly ticks: readonly Tick[] };
  /** `slack` is how far the position may be rounded. */
  readonly onMove: (position: number, slack: number) => void;
  readonly onStep: (toward: 1 | -1) => void;
  /** The bars behind the rail. */
  readonly children: ComponentChildren;
}

/** A slider under some bars. Dragging anywhere on either moves it. */
export function Slider({ words, position, valueText, keptSide, axis, onMove, onStep, children }: Props) {
  const percent = (share: number) => `${share * 100}%`;
  const drag = (event: PointerEvent & { currentTarget: HTMLElement }) => {
    const { left, width } = event.currentTarget.getBoundingClientRect();
    onMove((event.clientX - left) / width, 1 / width);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const toward = STEP_KEYS.get(event.key);
    const jump = JUMP_KEYS.get(event.key);
    if (toward) onStep(toward);
    else if (jump) onMove(position + jump, 0.005);
    else return;
    event.preventDefault();
  };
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
        class="area"
        role="slider"
        tabIndex={0}
        aria-label={words.label}
        aria-valuemin={0}
        aria-valuemax={100}
        aria-valuenow={Math.round(position * 100)}
        aria-valuetext={valueText}
        onKeyDown={onKeyDown}
        onPointerDown={(event) => {
          if (event.button !== 0) return;
          event.currentTarget.setPointerCapture(event.pointerId);
          drag(event);
        }}
        onPointerMove={(event) => event.currentTarget.hasPointerCapture(event.pointerId) && drag(event)}
      >
        <div class={`flagged ${keptSide}`} style={{ width: percent(keptShare) }}>
          {keptShare > 0.2 && <span>{keptSide === 'above' ? `${words.kept} →` : `← ${words.kept}`}</span>}
        </div>
        {children}
        <div class="rail" />
        <div class="thumb" style={{ left: percent(position) }} />
      </div>
      <span class="axis-name" title={axis.hint}>
        {axis.name}
      </span>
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
