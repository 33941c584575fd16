import { Chart, Filler, LinearScale, LineController, LineElement, PointElement } from 'chart.js';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { paintMarkers, paintRing, type Marker } from './markers';
import { datasetOf, optionsOf, type Axes, type Curve } from './options';
import { paintLine, type Surface } from './paint';
import type { Point } from './points';
import { useTheme } from './theme';

Chart.register(Filler, LinearScale, LineController, LineElement, PointElement);

export interface Drawing extends Axes {
  /** Changing the curves lays the chart out again, so memoise them. Markers are only painted over a cached image. */
  readonly curves: readonly Curve[];
  readonly markers?: readonly Marker[];
  /** Paints under the curves. It is called again whenever `guidesKey` changes. */
  readonly guides?: (surface: Surface) => void;
  readonly guidesKey?: string;
  /** Where a vertical line marks the threshold. */
  readonly rule?: number;
}

type Drawn = Pick<Chart, 'ctx' | 'chartArea' | 'scales'>;

/** Draws on a canvas and keeps it up to date, with a ring at `hover`. Returns refs to the canvas and the chart. */
export function useChart(drawing: Drawing, hover: Point | undefined) {
  const { xTitle, yTitle, curves, from, xTicks, yTicks, guidesKey } = drawing;
  const canvas = useRef<HTMLCanvasElement>(null);
  const chart = useRef<Chart<'line', Point[]>>(null);
  const theme = useTheme();
  const latest = useRef({ ...drawing, theme, hover });
  latest.current = { ...drawing, theme, hover };

  // Stroking thousands of steps takes longer than a frame, so a drag repaints from this copy of the static parts.
  const [backdrop] = useState(() => document.createElement('canvas'));
  const surfaceOf = (drawn: Drawn): Surface => ({
    context: drawn.ctx,
    theme: latest.current.theme,
    area: drawn.chartArea,
    pixel: (point) => pixelOf(drawn, point),
  });
  const paintMoving = (drawn: Drawn) => {
    const { markers = [], rule, hover: pointed } = latest.current;
    const surface = surfaceOf(drawn);
    const ends = rule === undefined ? undefined : [0, 1].map((y) => ({ x: rule, y }));
    if (ends) paintLine(surface, ends, { colour: surface.theme.text, alpha: 0.8 });
    paintMarkers(surface, markers);
    if (pointed) paintRing(surface, pointed);
  };

  useLayoutEffect(() => {
    if (!canvas.current) return undefined;
    const overlay = {
      id: 'overlay',
      beforeDatasetsDraw: (drawn: Chart) => paintInside(drawn, () => latest.current.guides?.(surfaceOf(drawn))),
      afterDraw(drawn: Chart) {
        backdrop.width = drawn.canvas.width;
        backdrop.height = drawn.canvas.height;
        if (backdrop.width * backdrop.height > 0) backdrop.getContext('2d')?.drawImage(drawn.canvas, 0, 0);
        paintMoving(drawn);
      },
    };
    const made = new Chart<'line', Point[]>(canvas.current, {
      type: 'line',
      data: { datasets: [] },
      options: optionsOf(theme, drawing),
      plugins: [overlay],
    });
    chart.current = made;
    return () => made.destroy();
  }, [theme, xTitle, yTitle, from, xTicks, yTicks]);

  useLayoutEffect(() => {
    if (!chart.current) return;
    chart.current.data.datasets = curves.map((curve) => datasetOf(curve, theme));
    chart.current.update('none');
  }, [curves, theme, xTitle, yTitle, from, xTicks, yTicks]);

  useLayoutEffect(() => chart.current?.draw(), [guidesKey]);

  useLayoutEffect(() => {
    const drawn = chart.current;
    if (!drawn || backdrop.width * backdrop.height === 0) return;
    drawn.ctx.save();
    drawn.ctx.resetTransform();
    drawn.ctx.globalCompositeOperation = 'copy';
    drawn.ctx.drawImage(backdrop, 0, 0);
    drawn.ctx.restore();
    paintMoving(drawn);
  });

  return { canvas, chart };
}

export function pixelOf({ scales }: Pick<Chart, 'scales'>, { x, y }: Point): Point {
  return { x: scales.x.getPixelForValue(x), y: scales.y.getPixelForValue(y) };
}

function paintInside({ ctx, chartArea: { left, top, width, height } }: Chart, paint: () => void): void {
  ctx.save();
  ctx.beginPath();
  ctx.rect(left, top, width, height);
  ctx.clip();
  paint();
  ctx.restore();
}
