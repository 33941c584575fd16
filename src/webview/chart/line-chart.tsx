import { useState } from 'preact/hooks';
import type { Distance, Point } from './points';
import { pixelOf, useChart, type Drawing } from './use-chart';

/** Something under the pointer that has a tooltip and can be clicked. */
export interface Hit extends Point {
  readonly text: string;
  readonly pick?: () => void;
}

interface Props extends Drawing {
  /** A description of the chart for screen readers. */
  readonly description: string;
  readonly hit?: (distance: Distance, x: number) => Hit | undefined;
  /** Whether dragging calls `pick` repeatedly. */
  readonly draggable?: boolean;
}

/** A chart whose axes both end at 1, with tooltips and clicks. */
export function LineChart({ description, hit, draggable, ...drawing }: Props) {
  const [hover, setHover] = useState<Hit>();
  const { canvas, chart } = useChart(drawing, hover);
  const locate = (event: PointerEvent) => {
    const drawn = chart.current;
    if (!drawn || !hit) return undefined;
    const distance: Distance = (point) => {
      const { x, y } = pixelOf(drawn, point);
      return (x - event.offsetX) ** 2 + (y - event.offsetY) ** 2;
    };
    const found = hit(distance, drawn.scales.x.getValueForPixel(event.offsetX) ?? 0);
    setHover(found);
    return found;
  };
  const at = hover && chart.current && pixelOf(chart.current, hover);
  const [width, height] = [chart.current?.width ?? 0, chart.current?.height ?? 0];
  return (
    <div class="chart">
      <canvas
        ref={canvas}
        role="img"
        aria-label={description}
        class={hover?.pick ? 'pickable' : undefined}
        onPointerDown={(event) => {
          if (event.button !== 0) return;
          if (draggable) event.currentTarget.setPointerCapture(event.pointerId);
          locate(event)?.pick?.();
        }}
        onPointerMove={(event) => {
          const found = locate(event);
          if (event.currentTarget.hasPointerCapture(event.pointerId)) found?.pick?.();
        }}
        onPointerLeave={() => setHover(undefined)}
      />
      {at && (
        <div
          class="tip"
          style={{
            ...(at.x > width / 2 ? { right: `${width - at.x + 10}px` } : { left: `${at.x + 10}px` }),
            top: `${at.y > height / 2 ? at.y - 52 : at.y + 12}px`,
          }}
        >
          {hover.text}
        </div>
      )}
    </div>
  );
}
