import assert from 'node:assert/strict';
import { csv, fileWith } from '../support/files';
import { evaluationOf } from '../support/results';

/** Each day from 1 December 2024 to 28 February 2025, as its year, month and day. */
const DAYS = Array.from({ length: 90 }, (_, day) =>
  new Date(Date.UTC(2024, 11, 1 + day)).toISOString().slice(0, 10).split('-'),
);

async function slicesOf(write) {
  const rows = DAYS.map((day, row) => [write(...day), row % 2, (row % 7) / 7]);
  const evaluation = await evaluationOf(fileWith(csv('seen,label,score', rows)));
  const { slices } = await evaluation.slices('seen', 0, { period: 'month' });
  return Object.fromEntries(slices.map(({ value, rows: count }) => [value, count]));
}

describe('a column of dates', () => {
  for (const write of [
    (y, m, d) => `${m}/${d}/${y.slice(2)} 00:00`,
    (y, m, d) => `${Number(d)}/${Number(m)}/${y.slice(2)}`,
    (y, m, d) => `${d}.${m}.${y.slice(2)}`,
    (y, m, d) => `${y}.${m}.${d}`,
    (y, m, d) => `${y}${m}${d}`,
    (y, m, d) => `${y}${m}${d}T0930`,
    (y, m, d) => `${y}${m}${d}093000`,
  ])
    it(`is sliced by month where written as ${write('2025', '01', '31')}`, async () =>
      assert.deepEqual(await slicesOf(write), { '2024-12': 31, '2025-01': 31, '2025-02': 28 }));

  for (const [name, write] of Object.entries({
    'a year of two digits may come first': (y, m, d) => `${y.slice(2)}/${m}/${d}`,
    'the values are versions': (_, m, d) => `1.${Number(m)}.${d}`,
  }))
    it(`is not recognised where ${name}`, async () =>
      assert.ok(!Object.keys(await slicesOf(write)).some((value) => /^\d{4}-/.test(value))));
});
