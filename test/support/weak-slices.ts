import { csv } from './files';
import { seeded } from './random';

const wordOf = (index) => `w${index.toString(36)}`;

/**
 * Seeded rows of a classifier with six columns to search. `errorRate` gives each row's chance of being wrong. With
 * `groupSize`, the rows of a patient share their country, plan and age, and `effect` is that patient's normal draw.
 */
export function ticketRows({ seed = 1, count = 3000, prevalence = 0.3, groupSize = 1, errorRate }) {
  const random = seeded(7919 * seed);
  const pick = (values) => values[Math.floor(random() * values.length)];
  const newPatient = (index) => ({
    patient_id: `p${index}`,
    country: random() < 0.03 ? 'nz' : pick(['us', 'gb', 'de', 'fr', 'es', 'it', 'jp', 'br']),
    plan: pick(['free', 'paid', 'team', 'trial', 'school', 'legacy']),
    age: 18 + Math.floor(random() * 67),
    effect: random.normal(),
  });
  let patient = newPatient(0);
  return Array.from({ length: count }, (_, index) => {
    if (random() < 1 / groupSize) patient = newPatient(index + 1);
    // Some words are far more common than others, as in real texts.
    const words = Array.from({ length: 5 + random() * 15 }, () => wordOf(Math.floor(2000 ** random())));
    const row = {
      ...patient,
      channel: pick(['app', 'web', 'mail', 'phone', 'chat']),
      amount: Number(Math.exp(3 + random.normal()).toFixed(2)),
      text: [...words, ...(random() < 0.03 ? ['ApplePay!'] : [])].join(' '),
      truth: 0,
    };
    // Positives are more common in one channel, which must not make it weak.
    row.truth = Number(random() < prevalence * (row.channel === 'mail' ? 2 : 0.75));
    return { ...row, isWrong: random() < errorRate(row) };
  });
}

/** `more` maps the names of further columns to functions of a row. */
export function ticketRowsCsv(rows, more = {}) {
  const names = ['country', 'channel', 'plan', 'age', 'amount', 'text'];
  const extras: ((row, index) => unknown)[] = Object.values(more);
  return csv(
    [...names, ...Object.keys(more), 'y_true', 'y_pred'].join(),
    rows.map((row, index) => [
      ...names.map((name) => row[name]),
      ...extras.map((cellOf) => cellOf(row, index)),
      row.truth,
      row.isWrong ? 1 - row.truth : row.truth,
    ]),
  );
}

/** Each holds about 3% of the rows. */
export const PLANTED = {
  value: (row) => row.country === 'nz',
  pair: (row) => row.channel === 'app' && row.plan === 'trial',
  word: (row) => row.text.endsWith('ApplePay!'),
  range: (row) => row.amount >= 30 && row.amount < 32.5,
};
