import { Chart, Filler, LinearScale, LineController, LineElement, PointElement } from 'chart.js';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { datasetOf, optionsOf, type Curve, type Tick } from './options';
import { paintLine, paintMarkers, type Marker, type Point, type Surface } from './paint';
import { useTheme } from './theme';

Chart.register(Filler, LinearScale, LineController, LineElement, PointElement);

/** Something under the pointer that has a tooltip and can be clicked. */
export interface Hit extends Point {
  readonly text: string;
  readonly pick?: () => void;
}

/** The squared distance, in pixels, from the pointer to a point. */
export type Distance = (point: Point) => number;

type Drawn = Pick<Chart, 'ctx' | 'chartArea' | 'scales'>;

interface Props {
  /** What the chart shows, for those who cannot see it. */
  readonly description: string;
  readonly xTitle: string;
  readonly yTitle: string;
  /** Changing these lays the chart out again, so callers memoise them. Markers are only painted over a copy of it. */
  readonly curves: readonly Curve[];
  readonly markers: readonly Marker[];
  /** Paints under the curves, again whenever `guidesKey` changes. */
  readonly guides?: (surface: Surface) => void;
  readonly guidesKey?: string;
  /** Where a vertical line marks the threshold. */
  readonly rule?: number;
  readonly hit?: (distance: Distance, x: number) => Hit | undefined;
  /** Whether holding the pointer down keeps picking. */
  readonly draggable?: boolean;
  /** Where both axes start, to zoom in on the corner at (1, 1). */
  readonly from?: number;
  /** In place of even steps along x. Memoise them. */
  readonly xTicks?: readonly Tick[];
}

/** A chart whose axes both run up to 1. */
export function Plane(props: Props) {
  const { description, xTitle, yTitle, curves, hit, draggable, from = 0, xTicks, guidesKey } = props;
  const canvas = useRef<HTMLCanvasElement>(null);
  const chart = useRef<Chart<'line', Point[]>>(null);
  const theme = useTheme();
  const [hover, setHover] = useState<Hit>();
  const latest = useRef({ ...props, theme, hover });
  latest.current = { ...props, theme, hover };

  // Stroking thousands of steps takes longer than a frame, so a drag repaints from this copy of the still parts.
  const [backdrop] = useState(() => document.createElement('canvas'));
  const surfaceOf = (own: Drawn): Surface => ({
    context: own.ctx,
    theme: latest.current.theme,
    area: own.chartArea,
    pixel: (point) => pixelOf(own, point),
  });
  const paintMoving = (own: Drawn) => {
    const { markers, rule, hover: pointed } = latest.current;
    const surface = surfaceOf(own);
    if (rule !== undefined)
      paintLine(
        surface,
        [0, 1].map((y) => ({ x: rule, y })),
        { colour: surface.theme.text, alpha: 0.8 },
      );
    paintMarkers(surface, markers);
    if (pointed) paintRing(surface, pointed);
  };

  useLayoutEffect(() => {
    if (!canvas.current) return undefined;
    const overlay = {
      id: 'overlay',
      beforeDatasetsDraw: (own: Chart) => paintInside(own, () => latest.current.guides?.(surfaceOf(own))),
      afterDraw(own: Chart) {
        backdrop.width = own.canvas.width;
        backdrop.height = own.canvas.height;
        if (backdrop.width * backdrop.height > 0) backdrop.getContext('2d')?.drawImage(own.canvas, 0, 0);
        paintMoving(own);
      },
    };
    const made = new Chart<'line', Point[]>(canvas.current, {
      type: 'line',
      data: { datasets: [] },
      options: optionsOf(theme, xTitle, yTitle, from, xTicks),
      plugins: [overlay],
    });
    chart.current = made;
    return () => made.destroy();
  }, [theme, xTitle, yTitle, from, xTicks]);

  useLayoutEffect(() => {
    if (!chart.current) return;
    chart.current.data.datasets = curves.map((curve) => datasetOf(curve, theme));
    chart.current.update('none');
  }, [curves, theme, xTitle, yTitle, from, xTicks]);

  useLayoutEffect(() => chart.current?.draw(), [guidesKey]);

  useLayoutEffect(() => {
    const own = chart.current;
    if (!own || backdrop.width * backdrop.height === 0) return;
    own.ctx.save();
    own.ctx.resetTransform();
    own.ctx.globalCompositeOperation = 'copy';
    own.ctx.drawImage(backdrop, 0, 0);
    own.ctx.restore();
    paintMoving(own);
  });

  const locate = (event: PointerEvent) => {
    const own = chart.current;
    if (!own || !hit) return undefined;
    const distance: Distance = (point) => {
      const { x, y } = pixelOf(own, point);
      return (x - event.offsetX) ** 2 + (y - event.offsetY) ** 2;
    };
    const found = hit(distance, own.scales.x.getValueForPixel(event.offsetX) ?? 0);
    setHover(found);
    return found;
  };
  const at = hover && chart.current && pixelOf(chart.current, hover);
  const [width, height] = [chart.current?.width ?? 0, chart.current?.height ?? 0];
  return (
    <div class="plane">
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

function pixelOf({ scales }: Pick<Chart, 'scales'>, { x, y }: Point): Point {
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

function paintRing({ context, theme, pixel }: Surface, point: Point): void {
  const { x, y } = pixel(point);
  context.save();
  context.strokeStyle = theme.text;
  context.beginPath();
  context.arc(x, y, 4, 0, 2 * Math.PI);
  context.stroke();
  context.restore();
}
