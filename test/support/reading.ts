import assert from 'node:assert/strict';
import { fileWith, folderWith } from './files';
import { seeded } from './random';
import { assertNear, failureOf, firstAnswer, resultOf } from './results';

/** Seeded rows of a fair binary model: the truth `y`, the score `s`, and the label `h` that it gives at 0.5. */
export function binaryRows(count = 120, seed = 1) {
  const random = seeded(seed);
  return Array.from({ length: count }, (_, i) => {
    const y = Number(random() < 0.35);
    const s = Number((1 / (1 + Math.exp(1.1 - 2.2 * y - random.normal()))).toFixed(4));
    return { i, y, s, h: Number(s >= 0.5), noise: random() };
  });
}

/** The counts at 0.5, by their definition. */
export function countsOf(rows, weightOf = (row) => row.weight ?? 1) {
  const total = (y, h) => rows.reduce((sum, row) => sum + (row.y === y && row.h === h ? weightOf(row) : 0), 0);
  return { tp: total(1, 1), fp: total(0, 1), fn: total(1, 0), tn: total(0, 0) };
}

export const ROWS = binaryRows();
export const COUNTS = countsOf(ROWS);

/** CSV with a column for each function of a row. */
export function table(columns, rows = ROWS) {
  const quoted = (cell) => (/[",\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
  const lines = [Object.keys(columns), ...rows.map((row) => Object.values(columns).map((cellOf) => cellOf(row)))];
  return lines.map((cells) => `${cells.map((cell) => quoted(String(cell))).join(',')}\n`).join('');
}

export const truth = ({ y }) => y;
export const score = ({ s }) => s;
export const predicted = ({ h }) => h;
export const coin = ({ noise }) => Number(noise < 0.5);

/** The rows in a seeded other order. */
export function shuffled(rows = ROWS) {
  return rows.toSorted((a, b) => a.noise - b.noise);
}

/**
 * One test for each case. A case has the `file`'s content or its `path`, and perhaps its `name`, a `labels` file and
 * `readOptions`. It expects either `refused`, or a result with the `warnings` given (none by default) and any of `counts`,
 * `models`, `classes`, `correct` and the result's own fields. `says` must match a problem's message. With
 * `asks`, the file must first give a question with that code, and the rest is expected of its first reading.
 */
export function reads(cases) {
  for (const [behaviour, item] of Object.entries(cases)) it(behaviour, () => check(item));
}

export async function check({ file, path, name, labels, readOptions = {}, refused, asks, says, ...expected }) {
  const target = path ?? fileWith(typeof file === 'function' ? file() : file, name);
  const all = labels === undefined ? readOptions : { ...readOptions, labels: folderWith({ labels })('labels') };
  if (refused) {
    const failure = await failureOf(target, all);
    assert.equal(failure.code, refused, failure.message);
    if (says) assert.match(failure.message, says);
    return;
  }
  const answer = asks && (await firstAnswer(target, all, asks));
  const result = await resultOf(target, { ...all, ...answer });
  const { warnings = [], counts, models, classes, correct, ...fields } = expected;
  const messages = result.problems.map(({ message }) => message).join('\n');
  const warned = result.problems.filter(({ severity }) => severity === 'warning').map(({ code }) => code);
  assert.deepEqual(warned, warnings, messages);
  if (says) assert.match(messages, says);
  for (const [key, value] of Object.entries(fields)) assert.deepEqual(result[key], value, key);

  const [first] = result.models;
  const names = result.models.map((model) => model.name);
  if (models) assert.deepEqual(names, models);
  for (const [key, value] of Object.entries(counts ?? {})) assertNear(first[key], value);
  if (correct !== undefined) assertNear(first.accuracy * result.rows, correct);
  if (classes) {
    const found = first.classes.map(({ label, tp, fp, fn }) => [label, { tp, fp, fn }]);
    assert.deepEqual(Object.fromEntries(found), classes);
  }
}
