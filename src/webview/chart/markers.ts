import { paintText, type Surface } from './paint';
import type { Point } from './points';
import { SERIES_COUNT } from './theme';

export interface Marker extends Point {
  readonly series: number;
  readonly size: number;
  readonly label?: string;
  /** The label tries the right side first. */
  readonly isLabelRight?: boolean;
  readonly faint?: boolean;
  /** An earlier version's marker is hollow. */
  readonly isPrevious?: boolean;
  /** The end of a review band is a hollow square, like its handle on the slider. */
  readonly isBandEnd?: boolean;
}

export function paintMarkers(surface: Surface, markers: readonly Marker[]): void {
  const { context, theme, pixel } = surface;
  for (const marker of markers) {
    const { x, y } = pixel(marker);
    context.save();
    context.globalAlpha = marker.faint ? 0.5 : 1;
    context.fillStyle =
      marker.isPrevious || marker.isBandEnd ? theme.background : theme.series[marker.series % SERIES_COUNT];
    context.strokeStyle = marker.isPrevious ? theme.muted : theme.text;
    context.lineWidth = 1.5;
    context.beginPath();
    const corners = CORNERS[marker.isBandEnd ? 1 : marker.series % CORNERS.length];
    if (corners.length === 0) context.arc(x, y, marker.size, 0, 2 * Math.PI);
    for (const [dx, dy] of corners) context.lineTo(x + dx * marker.size, y + dy * marker.size);
    context.closePath();
    context.fill();
    if (marker.size > 3) context.stroke();
    context.restore();
  }
  paintLabels(surface, markers);
}

/** Marks the point under the pointer. */
export function paintRing({ context, theme, pixel }: Surface, point: Point): void {
  const { x, y } = pixel(point);
  context.save();
  context.strokeStyle = theme.text;
  context.beginPath();
  context.arc(x, y, 4, 0, 2 * Math.PI);
  context.stroke();
  context.restore();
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
    const offsets = [
      ...(marker.isLabelRight ? [[10, -4]] : []),
      [-width - 9, 0],
      [9, 0],
      [-width / 2, 14],
      [-width / 2, -14],
    ];
    const boxes = offsets.map(([dx, dy]) => ({ dx, dy, left: x + dx, top: y + dy - 6, width, height: 12 }));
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
    paintText(surface, marker.label ?? '', marker, { ...free, colour: theme.text, halo: true });
  }
}
