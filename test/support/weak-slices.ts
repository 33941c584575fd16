import { csv } from './files';
import { seeded } from './random';

/** Some words are listed far more often than others, as in real texts. */
const WORDS = Array.from({ length: 20_000 }, (_, at) => `w${Math.floor(2000 ** (at / 20_000)).toString(36)}`);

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
    let text = pick(WORDS);
    for (let more = 4 + random() * 15; more >= 1; more--) text += ` ${pick(WORDS)}`;
    if (random() < 0.03) text += ' ApplePay!';
    const { patient_id, country, plan, age, effect } = patient;
    const channel = pick(['app', 'web', 'mail', 'phone', 'chat']);
    const amount = Math.round(100 * Math.exp(3 + random.normal())) / 100;
    // Positives are more common in one channel, which must not make it weak.
    const truth = Number(random() < prevalence * (channel === 'mail' ? 2 : 0.75));
    const row = { patient_id, country, plan, age, effect, channel, amount, text, truth, isWrong: false };
    row.isWrong = random() < errorRate(row);
    return row;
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
