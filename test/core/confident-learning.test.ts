import assert from 'node:assert/strict';
import { suspectsOf } from '../../src/core/confident-learning';
import { highestColumn } from '../../src/core/softmax';
import { LEFT_OUT } from '../../src/core/sorted-scores';
import { binarySuspects } from '../../src/tasks/binary/suspects';
import { seeded } from '../support/random';

/** The definition, row by row. A label of -1 leaves its row out. */
function byDefinition(labels, rows) {
  const thresholds = rows[0].map((_, label) => {
    const ofLabel = rows.filter((__, row) => labels[row] === label).map((probabilities) => probabilities[label]);
    return ofLabel.reduce((sum, probability) => sum + probability, 0) / ofLabel.length;
  });
  return rows.flatMap((probabilities, row) => {
    const ofLabel = probabilities[labels[row]];
    const reached = [...probabilities.keys()].filter((label) => probabilities[label] >= thresholds[label] - 1e-6);
    const suggested = reached.sort((a, b) => probabilities[b] - probabilities[a]).at(0) ?? labels[row];
    const isSuspect = suggested !== labels[row] && Math.max(...probabilities) > ofLabel + 1e-6;
    return isSuspect ? [{ row, suggested, ofLabel }] : [];
  });
}

/** Probabilities in 64ths, so that there are ties and their complements are exact. Only the first `labelled` classes have rows. */
function noisyRows(random, classes, labelled) {
  const labels = Int32Array.from({ length: 2500 }, () => (random() < 0.05 ? -1 : random() ** 2 * labelled));
  const rows = Array.from(labels, (label) => {
    const favourite = label >= 0 && random() < 0.7 ? label : Math.floor(random() * classes);
    const [probabilities, sureness] = [new Array(classes).fill(0), 1.2 * random()];
    for (let part = 0; part < 64; part++)
      probabilities[random() < sureness ? favourite : Math.floor(random() * classes)] += 1 / 64;
    return probabilities;
  });
  return { labels, rows, columns: rows[0].map((_, label) => Float64Array.from(rows, (row) => row[label])) };
}

describe('confident learning', () => {
  for (const classes of [3, 5, 40])
    it(`follows its definition with ${classes} classes, one of which has no rows`, () => {
      const { labels, rows, columns } = noisyRows(seeded(classes), classes, classes - 1);
      const probabilitiesIn = (from, to) => columns.map((column) => column.subarray(from, to));
      const expected = byDefinition(labels, rows);
      assert.ok(expected.length > 50);
      assert.deepEqual(suspectsOf(labels, highestColumn(columns, 1), classes, probabilitiesIn), expected);
    });

  for (const sign of [1, -1])
    it(`follows its definition with one score, whose sign is ${sign}`, () => {
      const { labels, rows, columns } = noisyRows(seeded(2), 2, 2);
      const truth = Uint8Array.from(labels, (label) => (label < 0 ? LEFT_OUT : label));
      const model = { kind: 'score', scores: { values: columns[sign === 1 ? 1 : 0], sign } };
      const expected = byDefinition(labels, rows);
      assert.ok(expected.length > 50);
      assert.deepEqual(binarySuspects(truth, model), expected);
    });
});
