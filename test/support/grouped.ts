import { csv } from './files';

/**
 * Rows in groups of uneven size. Negatives score N(0, 1) and positives N(shift, 1), and the share `shared` of that noise is
 * the same within a group. Each model has its own noise. `spread` is the standard deviation of the sizes' logarithms, which
 * leaves their mean at 13 rows.
 */
export function groupedColumns(
  random,
  { groups, shift = 1.5, prevalence = 0.3, shared = 0.5, truthByGroup = true, models = 1, spread = 0.7 },
) {
  const columns = { group: [], truth: [], scores: Array.from({ length: models }, () => []) };
  for (let group = 0; group < groups; group++) {
    const size = Math.ceil(Math.exp(2.3 + (0.7 ** 2 - spread ** 2) / 2 + spread * random.normal()));
    const isIll = random() < prevalence;
    const common = columns.scores.map(() => Math.sqrt(shared) * random.normal());
    for (let row = 0; row < size; row++) {
      const truth = Number(truthByGroup ? isIll : random() < prevalence);
      columns.group.push(group);
      columns.truth.push(truth);
      for (let model = 0; model < models; model++)
        columns.scores[model].push(truth * shift + common[model] + Math.sqrt(1 - shared) * random.normal());
    }
  }
  return columns;
}

function groupedRows(random, settings) {
  const { group, truth, scores } = groupedColumns(random, settings);
  return truth.map((side, row) => ({ group: group[row], truth: side, scores: scores.map((values) => values[row]) }));
}

export function patientsCsv(random, settings) {
  const rows = groupedRows(random, settings).map(({ group, truth, scores }) => [
    `P${group}`,
    ['north', 'south'][group % 2],
    truth,
    ...scores.map((score) => (1 / (1 + Math.exp(0.75 - score))).toFixed(5)),
  ]);
  return csv(`patient_id,site,y_true,y_score${settings.models === 2 ? ',other_score' : ''}`, rows);
}

/** Twenty weeks from 2026-01-05, each with 50 positives and 100 negatives. `recallIn` gives each week's true recall at 0.5. */
export function weeklyRows(random, recallIn) {
  return Array.from({ length: 3000 }, (_, row) => {
    const [week, truth] = [Math.floor(row / 150), Number(row % 3 === 0)];
    const date = new Date(Date.UTC(2026, 0, 5 + 7 * week + (row % 7), row % 24)).toISOString();
    const score = (random() + Number(random() < (truth ? recallIn(week) : 0.1))) / 2;
    return { week, date, truth, score };
  });
}
