import { seeded } from './random';

/** A month of scores in three countries, of which "LU" has too few positives for a threshold of its own. */
export function payments(seed = 1, count = 1500) {
  const random = seeded(seed);
  return Array.from({ length: count }, (_, row) => {
    const country = row % 50 === 0 ? 'LU' : row % 2 ? 'DE' : 'US';
    const label = Number(random() < 0.25);
    const raw = 0.3 * label + (country === 'DE' ? 0.15 : 0) + 0.275 * (random() + random());
    return { label, score: Number(raw.toFixed(2)), country, day: `2026-03-${String(1 + (row % 29)).padStart(2, '0')}` };
  });
}

export function csvOf(rows, columns = Object.keys(rows[0])) {
  return [columns, ...rows.map((row) => columns.map((name) => row[name]))].map((cells) => `${cells.join()}\n`).join('');
}
