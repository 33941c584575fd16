import type { Point } from './points';
import type { Theme } from './theme';

/** A chart's canvas, and the mapping from its values to pixels. */
export interface Surface {
  readonly context: CanvasRenderingContext2D;
  readonly theme: Theme;
  readonly area: { readonly left: number; readonly top: number; readonly right: number };
  readonly pixel: (point: Point) => Point;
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
  /** Outlines the text in the background colour, so that it is readable over curves. */
  readonly halo?: boolean;
}

export function paintText({ context, theme, pixel }: Surface, text: string, at: Point, style: TextStyle): void {
  const { x, y } = pixel(at);
  context.save();
  context.font = `11px ${theme.font}`;
  context.fillStyle = style.colour ?? theme.muted;
  context.globalAlpha = style.alpha ?? 1;
  context.textAlign = style.align ?? 'left';
  context.textBaseline = 'middle';
  if (style.halo) {
    context.strokeStyle = theme.background;
    context.lineWidth = 4;
    context.lineJoin = 'round';
    context.strokeText(text, x + style.dx, y + style.dy);
  }
  context.fillText(text, x + style.dx, y + style.dy);
  context.restore();
}
