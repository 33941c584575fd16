import { metricText } from '../../shared/text';
import { paintLine, paintText, type Surface } from './paint';

/** Faint lines of equal F1, and the precision of a model that guesses. */
export function paintPrecisionRecallGuides(surface: Surface, prevalence: number): void {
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

export function paintDiagonal(surface: Surface, meaning: string): void {
  paintLine(
    surface,
    [
      { x: 0, y: 0 },
      { x: 1, y: 1 },
    ],
    { dash: [6, 4] },
  );
  paintText(surface, meaning, { x: 0.72, y: 0.72 }, { dx: 6, dy: 8 });
}
