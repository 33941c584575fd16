import { metricText } from '../../shared/text';
import { SERIES_COUNT, type Theme } from './theme';

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** A chart's canvas, and the way from its values to its pixels. */
export interface Surface {
  readonly context: CanvasRenderingContext2D;
  readonly theme: Theme;
  readonly area: { readonly left: number; readonly top: number; readonly right: number };
  readonly pixel: (point: Point) => Point;
}

export interface Marker extends Point {
  readonly series: number;
  readonly size: number;
  readonly label?: string;
  readonly faint?: boolean;
  /** An earlier version's marker is hollow. */
  readonly ghost?: boolean;
}

/** Faint lines of equal F1, and the precision of a model that guesses. */
export function paintPrecisionRecallGuides(surface: Surface, prevalence: number | undefined): void {
  for (const f1 of [0.4, 0.6, 0.8]) {
    const least = f1 / (2 - f1);
    const recalls = Array.from({ length: 61 }, (_, step) => least + (1 - least) * (step / 60) ** 2);
    paintLine(
      surface,
      recalls.map((x) => ({ x, y: (f1 * x) / (2 * x - f1) })),
      { dash: [2, 4], alpha: 0.4 },
    );
    paintText(surface, `F1 ${f1}`, { x: f1, y: f1 }, { dx: -3, dy: 7, align: 'right', alpha: 0.75 });
  }
  if (prevalence === undefined) return;
  paintLine(
    surface,
    [
      { x: 0, y: prevalence },
      { x: 1, y: prevalence },
    ],
    { dash: [6, 4], alpha: 0.9 },
  );
  paintText(
    surface,
    `guessing: ${metricText(prevalence)}`,
    { x: 0, y: prevalence },
    { dx: 6, dy: prevalence > 0.85 ? 11 : -9 },
  );
}

export function paintLine(
  { context, theme, pixel }: Surface,
  points: readonly Point[],
  style: { dash?: number[]; alpha?: number; colour?: string },
): void {
  context.save();
  context.strokeStyle = style.colour ?? theme.muted;
  context.globalAlpha = style.alpha ?? 1;
  context.lineWidth = 1;
  context.setLineDash(style.dash ?? []);
  context.beginPath();
  for (const { x, y } of points.map(pixel)) context.lineTo(x, y);
  context.stroke();
  context.restore();
}

interface TextStyle {
  readonly dx: number;
  readonly dy: number;
  readonly align?: CanvasTextAlign;
  readonly alpha?: number;
  readonly colour?: string;
}

export function paintText({ context, theme, pixel }: Surface, text: string, at: Point, style: TextStyle): void {
  const { x, y } = pixel(at);
  context.save();
  context.font = `11px ${theme.font}`;
  context.fillStyle = style.colour ?? theme.muted;
  context.globalAlpha = style.alpha ?? 1;
  context.textAlign = style.align ?? 'left';
  context.textBaseline = 'middle';
  context.fillText(text, x + style.dx, y + style.dy);
  context.restore();
}

export function paintMarkers(surface: Surface, markers: readonly Marker[]): void {
  const { context, theme, pixel } = surface;
  for (const marker of markers) {
    const { x, y } = pixel(marker);
    context.save();
    context.globalAlpha = marker.faint ? 0.5 : 1;
    context.fillStyle = marker.ghost ? theme.background : theme.series[marker.series % SERIES_COUNT];
    context.strokeStyle = marker.ghost ? theme.muted : theme.text;
    context.lineWidth = 1.5;
    context.beginPath();
    const corners = CORNERS[marker.series % CORNERS.length];
    if (corners.length === 0) context.arc(x, y, marker.size, 0, 2 * Math.PI);
    for (const [dx, dy] of corners) context.lineTo(x + dx * marker.size, y + dy * marker.size);
    context.closePath();
    context.fill();
    if (marker.size > 3) context.stroke();
    context.restore();
  }
  paintLabels(surface, markers);
}

/** A circle, a square, a triangle and a diamond. `Swatch` draws the same. */
export const CORNERS: readonly (readonly (readonly [number, number])[])[] = [
  [],
  [
    [-0.85, -0.85],
    [0.85, -0.85],
    [0.85, 0.85],
    [-0.85, 0.85],
  ],
  [
    [0, -1.15],
    [1.1, 0.85],
    [-1.1, 0.85],
  ],
  [
    [0, -1.2],
    [1.2, 0],
    [0, 1.2],
    [-1.2, 0],
  ],
];

/** Puts each label on the first free side of its marker, and leaves out one that has no room. */
function paintLabels(surface: Surface, markers: readonly Marker[]): void {
  const { context, theme, area, pixel } = surface;
  const labelled = markers.filter(({ label }) => label !== undefined);
  const taken = labelled.map(pixel).map(({ x, y }) => ({ left: x - 5, top: y - 5, width: 10, height: 10 }));
  context.font = `11px ${theme.font}`;
  for (const marker of labelled) {
    const { x, y } = pixel(marker);
    const { width } = context.measureText(marker.label ?? '');
    const sides = [
      [-width - 9, 0],
      [9, 0],
      [-width / 2, 14],
      [-width / 2, -14],
    ];
    const boxes = sides.map(([dx, dy]) => ({ dx, dy, left: x + dx, top: y + dy - 6, width, height: 12 }));
    const free = boxes.find(
      (box) =>
        box.left >= area.left &&
        box.left + width <= area.right + 8 &&
        box.top >= area.top - 8 &&
        !taken.some(
          (other) =>
            box.left < other.left + other.width &&
            other.left < box.left + width &&
            box.top < other.top + other.height &&
            other.top < box.top + 12,
        ),
    );
    if (!free) continue;
    taken.push(free);
    paintText(surface, marker.label ?? '', marker, { ...free, colour: theme.text });
  }
}
