import { csv } from './files';
import { seeded } from './random';

/** A month of payments, in which one country's scores run higher than the other's, and a third has few rows. */
export function payments(rows = 1500) {
  const random = seeded(11);
  return Array.from({ length: rows }, (_, index) => {
    const country = index % 50 === 0 ? 'LU' : index % 2 ? 'DE' : 'FR';
    const label = Number(random() < 0.2);
    const logit = 2.5 * label - 2 + (country === 'DE' ? 1 : 0) + random.normal();
    const date = `2026-03-${String(1 + Math.floor(random() * 30)).padStart(2, '0')}`;
    return { date, country, label, score: Number((1 / (1 + Math.exp(-logit))).toFixed(5)) };
  });
}

export function paymentsCsv(rows = payments()) {
  return csv(
    Object.keys(rows[0]).join(),
    rows.map((row) => Object.values(row)),
  );
}
