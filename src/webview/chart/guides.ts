import { metricText } from '../../shared/text';
import { paintLine, paintText, type Surface } from './paint';

/** Faint lines of equal F1, and the precision of a model that guesses, where there is such a thing. */
export function paintPrecisionRecallGuides(surface: Surface, prevalence = NaN): void {
  const guessingOffset = prevalence > 0.85 ? 11 : -9;
  // A narrow chart has no room for these labels beside its curves.
  for (const f1 of surface.area.right - surface.area.left < 270 ? [] : [0.4, 0.6, 0.8]) {
    const least = f1 / (2 - f1);
    const recalls = Array.from({ length: 61 }, (_, step) => least + (1 - least) * (step / 60) ** 2);
    const points = recalls.map((x) => ({ x, y: (f1 * x) / (2 * x - f1) }));
    paintLine(surface, points, { dash: [2, 4], alpha: 0.4 });
    // The label is left out where it would run into that of guessing.
    const [at, guessing] = [surface.pixel({ x: f1, y: f1 }), surface.pixel({ x: 0, y: prevalence })];
    const isCovered = Math.abs(at.y + 7 - (guessing.y + guessingOffset)) < 12 && at.x - guessing.x < 135;
    if (!isCovered) paintText(surface, `F1 ${f1}`, { x: f1, y: f1 }, { dx: -3, dy: 7, align: 'right', alpha: 0.75 });
  }
  if (Number.isNaN(prevalence)) return;
  const ends = [0, 1].map((x) => ({ x, y: prevalence }));
  paintLine(surface, ends, { dash: [6, 4], alpha: 0.9 });
  paintText(surface, `guessing: ${metricText(prevalence)}`, { x: 0, y: prevalence }, { dx: 6, dy: guessingOffset });
}

export function paintDiagonal(surface: Surface, meaning: string): void {
  const corners = [0, 1].map((x) => ({ x, y: x }));
  paintLine(surface, corners, { dash: [6, 4] });
  paintText(surface, meaning, { x: 0.62, y: 0.62 }, { dx: 6, dy: 8 });
}
