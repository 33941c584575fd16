import { csv, jsonLines } from './files';
import { seeded } from './random';

/** Tickets in two languages, of which only the German chats are scored badly. Every skill has the same rows and truth. */
export function tickets(skill = 4) {
  const random = seeded(8);
  return Array.from({ length: 3000 }, (_, row) => {
    const [lang, channel] = [row % 5 === 0 ? 'de' : 'en', ['chat', 'mail', 'web'][row % 3]];
    const date = new Date(Date.UTC(2026, 0, 5 + (row % 119))).toISOString().slice(0, 10);
    const label = Number(random() < 0.3);
    const gap = lang === 'de' && channel === 'chat' ? 0.5 : skill;
    const score = Number((1 / (1 + Math.exp(gap * (0.5 - label) - random.normal()))).toFixed(5));
    return { id: `t${row}`, lang, channel, date, length: 20 + ((row * 37) % 501), label, score };
  });
}

/** The same tickets after a change that has broken the German ones from the web. */
export function worseOnWeb() {
  return tickets().map((row) => (row.lang === 'de' && row.channel === 'web' ? { ...row, score: 1 - row.score } : row));
}

/** A file of corrections. */
export const FIRST_TICKET_EXCLUDED = jsonLines([
  { cutoffCorrections: 1, key: 'id' },
  { id: 't0', was: String(tickets()[0].label), exclude: true },
]);

export function ticketsCsv(rows = tickets()) {
  return csv(Object.keys(rows[0]).join(), rows.map(Object.values));
}

/** Counted without Cutoff. */
export function precisionAndRecall(rows, threshold = 0.5) {
  const flagged = rows.filter(({ score }) => score >= threshold);
  const found = flagged.filter(({ label }) => label === 1).length;
  return [found / flagged.length, found / rows.filter(({ label }) => label === 1).length];
}
