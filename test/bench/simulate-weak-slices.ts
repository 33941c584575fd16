// How often does the search report a slice in a file that has none, and how often does it find a planted one?
import { writeFileSync } from 'node:fs';
import { compare, evaluate, requestOf } from '../../src/engine/api';
import { folderWith } from '../support/files';
import { seeded } from '../support/random';
import { PLANTED, ticketRows, ticketRowsCsv } from '../support/weak-slices';

const RUNS = 200;

const byClass = (row) => (row.truth ? 0.25 : 0.05);
const byPatient = (row) => 1 / (1 + Math.exp(2.7 - 1.5 * row.effect));
const inGroups = { more: { patient_id: (row) => row.patient_id }, options: { group: 'patient_id' } };

const EVEN = {
  '10% errors': { errorRate: () => 0.1 },
  '1% errors': { errorRate: () => 0.01 },
  '50% errors': { errorRate: () => 0.5 },
  '300 rows': { errorRate: byClass, count: 300 },
  '2% positives, half of them missed': { prevalence: 0.02, errorRate: (row) => (row.truth ? 0.5 : 0.005) },
  'Groups of about 10 rows': { ...inGroups, groupSize: 10, errorRate: byPatient },
  'Groups of about 50 rows': { ...inGroups, groupSize: 50, errorRate: byPatient },
  'One group in 20 is mostly wrong': {
    ...inGroups,
    groupSize: 10,
    errorRate: (row) => (row.effect > 1.645 ? 0.8 : 0.05),
  },
  'Groups and 2% positives': {
    ...inGroups,
    groupSize: 10,
    prevalence: 0.02,
    errorRate: (row) => (row.truth ? 0.5 : byPatient(row) / 10),
  },
  'Uneven weights': { errorRate: byClass, more: { sample_weight: (row) => Math.exp(row.effect).toFixed(3) } },
  'Two equal models': { errorRate: byClass, hasBase: true },
  'Two equal models, in groups': { ...inGroups, groupSize: 10, errorRate: byPatient, hasBase: true },
};

const percent = (count) => `${((100 * count) / RUNS).toFixed(1)}%`;

export async function simulateEvenFiles(report) {
  const even = [];
  for (const [name, setting] of Object.entries(EVEN))
    even.push({ name, found: await countRuns(setting, (slices) => slices.length > 0) });
  report.table('Findings in files without a weak slice', even, ({ found }) => [
    ['With a finding', percent(found), found <= 0.05 * RUNS],
  ]);
}

export async function simulatePlantedSlices(report) {
  const planted = [];
  for (const [name, isInSlice] of Object.entries(PLANTED)) {
    const found = [];
    for (const rate of [0.1, 0.05]) {
      const errorRate = (row) => (isInSlice(row) ? 5 * rate : rate);
      found.push(
        await countRuns({ errorRate }, (slices, rows) => slices.some((slice) => matches(slice, rows, isInSlice))),
      );
    }
    planted.push({ name, found });
  }
  report.table('A slice of 3% of 3,000 rows with five times the errors', planted, ({ found }) => [
    ['Found at 10% errors', percent(found[0]), found[0] >= 0.9 * RUNS],
    ['Found at 5% errors', percent(found[1]), true],
  ]);
}

async function countRuns({ more = {}, options = {}, hasBase = false, ...setting }, counts) {
  const at = folderWith();
  let count = 0;
  for (let seed = 1; seed <= RUNS; seed++) {
    const rows = ticketRows({ errorRate: setting.errorRate, ...setting, seed });
    writeFileSync(at('new.csv'), ticketRowsCsv(rows, more));
    const request = { ...requestOf('evaluate', [], options), findSlices: true };
    if (hasBase) writeFileSync(at('old.csv'), ticketRowsCsv(redrawn(rows, setting.errorRate, seed), more));
    const [{ weakSlices }] = hasBase
      ? (await compare([at('old.csv'), at('new.csv')], request)).comparisons
      : (await evaluate(at('new.csv'), request)).result.models;
    count += Number(counts(weakSlices, rows));
  }
  return count;
}

/** An equally good model, which finds other patients hard. */
function redrawn(rows, errorRate, seed) {
  const random = seeded(104_729 * seed);
  const effects = new Map(rows.map(({ patient_id }) => [patient_id, random.normal()]));
  return rows.map((row) => ({
    ...row,
    isWrong: random() < errorRate({ ...row, effect: effects.get(row.patient_id) }),
  }));
}

/** Whether a finding and the planted slice share at least half of the rows of each. */
function matches({ where, rows: found }, rows, isInSlice) {
  const inside = rows.filter(isInSlice);
  const holds = (row) =>
    where.every((filter) => {
      const [, column, operator, value] = /^(.+?)(>=|<|=|~)(.*)$/.exec(filter);
      if (operator === '~') return row[column].toLowerCase().includes(value);
      return operator === '=' ? row[column] === value : operator === '<' ? row[column] < +value : row[column] >= +value;
    });
  return inside.filter(holds).length >= Math.max(inside.length, found) / 2;
}
