import assert from 'node:assert/strict';
import { ColumnStore } from '../../src/dataset/column-store';
import { Budget } from '../../src/read/budget';
import { NumberBuilder } from '../../src/read/builders';
import { readNumber } from '../../src/read/cells/number';
import { captureRevision } from '../../src/read/files/revision';
import { delimitedFastPath } from '../../src/read/formats/delimited/syntax';
import { fileWith } from '../support/files';
import { seeded } from '../support/random';

const random = seeded(7);
const digits = (count) => Array.from({ length: count }, () => Math.floor(random() * 10)).join('');
const times = (count, make) => Array.from({ length: count }, make).flat();

/** The exact middle of two neighbouring doubles, cut to 17 to 24 places, and the next decimal up. */
function nearHalfway() {
  const middle = 2n * (2n ** 52n + BigInt(Math.floor(random() * 2 ** 26)) * 2n ** 26n + BigInt(digits(7))) + 1n;
  const shift = BigInt(5 + Math.floor(random() * 55));
  const places = Math.max(1, Math.floor(Number(shift) * 0.3) + Math.floor(random() * 8));
  const below = (middle * 10n ** BigInt(places)) >> shift;
  return [below, below + 1n].map((scaled) => {
    const text = String(scaled).padStart(places + 1, '0');
    return `${text.slice(0, -places)}.${text.slice(-places)}`;
  });
}

const ORDINARY = times(3000, () => [
  String(random() + random() / 2 ** 32),
  String(Math.fround(random())),
  (random.normal() * 10).toFixed(Math.floor(random() * 12)),
  random().toExponential(18),
  String(random() * 10 ** -Math.floor(random() * 200)),
]);
const HARD = [
  ...times(6000, nearHalfway),
  ...times(3000, () => `${digits(1 + random() * 18)}.${digits(random() * 24)}e${Math.floor(random() * 60) - 30}`),
  ...times(3000, () => `${digits(1 + random() * 3)}.${digits(random() * 30)}e-${Math.floor(random() * 330)}`),
  ...times(3000, () => `0.${'0'.repeat(random() * 25)}${digits(1 + random() * 22)}`),
  ...['9999999999999999999', '18446744073709551616', '999.9999999999999999999', '0.9999999999999999999', '1e-00001'],
  ...['-0', '-0.0', '9007199254740993', '4503599627370496.5', '4503599627370497.5', '562949953421312.0625', '1e23'],
  ...['562949953421312.1875', '5e-324', '2.2250738585072011e-308', '1.7976931348623159e308', '1e-400', '1.', '.5'],
];

/** The value, or `undefined` where the parser leaves the text to `Number()`. */
function parsed(text) {
  const builder = new NumberBuilder(new Budget(), 'point', new Float64Array(1));
  builder.put = () => void (builder.values[0] = NaN);
  const fastPath = delimitedFastPath({ delimiter: 44, width: 1, headerStart: new Uint8Array(0) }, [
    { column: 0, path: [], builder },
  ]);
  const window = { bytes: Buffer.from(`${text}\n `), start: 0, offset: 0, linesEnd: text.length + 1, line: 1 };
  return fastPath(window, 0, 1, 1) === 1 ? builder.values[0] : undefined;
}

describe('numbers', () => {
  it('are parsed to the same bits as Number() gives, or not at all', () => {
    for (const text of [...ORDINARY, ...HARD]) assert.equal(parsed(text) ?? Number(text), Number(text), text);
  });

  it('are nearly all parsed without Number() when they are ordinary', () => {
    assert.ok(ORDINARY.filter((text) => parsed(text) === undefined).length < ORDINARY.length / 100);
  });

  for (const [notation, mark] of Object.entries({ points: '.', commas: ',' })) {
    it(`come out of a file with decimal ${notation} with the same bits as Number() gives`, async () => {
      const texts = [...ORDINARY, ...HARD];
      const path = fileWith(`label;score\n${texts.map((text) => `1;${text.replace('.', mark)}\n`).join('')}`);
      const job = { budget: new Budget(), progress() {} };
      const store = await ColumnStore.open(await captureRevision(path), job);
      await store.load({ numbers: [store.fields[1]] }, job);
      const values = store.numbers(store.fields[1]);
      assert.equal(values.length, texts.length);
      texts.forEach((text, row) => assert.equal(values[row], Number(text), text));
    });
  }

  it('are read in the spellings of people and programs', () => {
    const spellings = {
      '93%': 0.93,
      '1,234.5': 1234.5,
      '1.234,5': 1234.5,
      '1 234': 1234,
      '−0.5': -0.5,
      '０．９３': 0.93,
      '-inf': -Infinity,
      '[0.93]': 0.93,
      'np.float64(0.93)': 0.93,
      "tensor([0.93], device='cuda:0')": 0.93,
    };
    for (const [text, value] of Object.entries(spellings)) assert.equal(readNumber(text), value, text);
  });

  it('are not found in empty cells, codes or words', () => {
    for (const text of ['', ' ', 'NA', '0x10', '1e', '1.2.3', 'about 3', '10²'])
      assert.equal(readNumber(text), NaN, text);
  });
});
