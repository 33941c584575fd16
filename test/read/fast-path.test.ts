import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { Budget } from '../../src/read/budget';
import { NumberBuilder, TextBuilder } from '../../src/read/builders';
import { openSource } from '../../src/read/bytes/source';
import { delimitedSyntax } from '../../src/read/formats/delimited/syntax';
import { jsonLinesSyntax } from '../../src/read/formats/json-lines/syntax';
import { withWindow } from '../../src/read/formats/lines';
import { scanLines } from '../../src/read/formats/scan-lines';
import { HEADER, predictionRows } from '../support/chunks';
import { fileWith, ROOT } from '../support/files';
import { seeded } from '../support/random';

const random = seeded(11);
const pick = (values) => values[Math.floor(random() * values.length)];
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

/**
 * `kinds` has a character for each column: `n` for numbers, `l` for labels, `-` for unwanted. Also counts the calls to
 * the general parser.
 */
async function scanned(bytes, syntax, kinds, chunk) {
  const budget = new Budget();
  const targets = [...kinds].flatMap((kind, column) => {
    const builder = kind === 'n' ? new NumberBuilder(budget, 'point') : new TextBuilder(budget);
    return kind === '-' ? [] : [{ column, path: [], builder }];
  });
  let generalCalls = 0;
  const counting = { ...syntax, next: (window) => (generalCalls++, syntax.next(window)) };
  const source = await openSource({ path: 'rows', size: bytes.length, bytes });
  const read = await withWindow(source, chunk, async (window) => {
    const { rows } = await scanLines(window, counting, targets, { row: 0, limit: 0, to: Infinity });
    const columns = targets.map(({ builder }) =>
      times(rows, (row) => (builder.kind === 'text' ? builder.levels[builder.codes[row]] : builder.values[row])),
    );
    return { lines: window.line, columns };
  });
  return { read, generalCalls };
}

/** Returns the share of the records that the fast path took. */
async function assertSameWithoutFastPath(bytes, syntax, kinds, chunk) {
  const quick = await scanned(bytes, syntax, kinds, chunk);
  const general = await scanned(bytes, { next: syntax.next }, kinds, chunk);
  assert.deepEqual(quick.read, general.read, `${kinds} in chunks of ${chunk}`);
  return 1 - quick.generalCalls / general.generalCalls;
}

function delimited(delimiter, width) {
  const shape = { delimiter: delimiter.charCodeAt(0), width, columns: width };
  return delimitedSyntax({
    format: 'delimited',
    ...shape,
    headerStart: new Uint8Array(0),
    header: undefined,
    profile: [],
  });
}

/** The long labels come in pairs that differ only in the last byte, with lengths around the label cache's limit. */
const LABELS = [
  '0',
  '1',
  '0',
  '1',
  '2',
  '10',
  'cat',
  'é猫',
  ...[7, 8, 47, 48].flatMap((n) => ['a', 'b'].map((last) => 'x'.repeat(n) + last)),
];
const number = () => pick([String(random()), (random.normal() * 2000).toFixed(3), random().toExponential(3), '1']);
const kindsOf = (width) =>
  `${times(width - 1, () => pick(['-', '-', '-', 'n', 'l'])).join('')}${pick(['-', 'n', 'l'])}`;

describe('the fast path', () => {
  const ODD_CELLS = [
    '',
    ' ',
    ' 1',
    '1 ',
    '"1"',
    '"0.5"',
    '"a,b"',
    '"a\nb"',
    '"a\r\nb"',
    '"a""b"',
    '"a\\"b"',
    'a"b',
    '"',
    '"a\tb"',
    '\t',
    '#',
    '1.5.2',
    '1e',
    '-',
    'NA',
    '1,5',
  ];

  for (const delimiter of [',', '\t', ';', ' ']) {
    it(`reads untidy text split by ${JSON.stringify(delimiter)} as the general parser does`, async () => {
      const shares = [];
      for (let file = 0; file < 40; file++) {
        const kinds = kindsOf(pick([2, 3, 9, 40])).replace(/^-+$/, (all) => `l${all.slice(1)}`);
        const cell = (kind) =>
          random() < 0.2 / kinds.length ? pick(ODD_CELLS) : kind === 'n' ? number() : pick(LABELS);
        const lineEnd = pick(['\n', '\r\n', '\r']);
        const line = () =>
          [...kinds, 'l']
            .slice(0, kinds.length + pick([0, 0, 0, 0, 0, 0, 0, 0, 1, -1]))
            .map(cell)
            .join(delimiter);
        const bytes = Buffer.from(times(150, line).join(lineEnd));
        shares.push(
          await assertSameWithoutFastPath(bytes, delimited(delimiter, kinds.length), kinds, pick([61, 997, 1 << 16])),
        );
      }
      assert.ok(Math.max(...shares) > 0.5);
    });
  }

  it('reads doubled quotes itself, and keeps them in a cell that is not quoted', async () => {
    const rows = ['"a""b",1', 'a""b,2', '"[""x"", ""y""]",3', '"""",4', ' """a",5', '"a""b",6'];
    const { read, generalCalls } = await scanned(
      Buffer.from(`${rows.join('\n')}\n`.repeat(50)),
      delimited(',', 2),
      'ln',
      997,
    );
    assert.deepEqual(read.columns[0].slice(-6), ['a"b', 'a""b', '["x", "y"]', '"', '"a', 'a"b']);
    assert.ok(generalCalls < 10);
  });

  const ODD_VALUES = [
    'null',
    'true',
    'false',
    'NaN',
    '"0.5"',
    '""',
    '"a\\"b"',
    '"\\u00e9"',
    '"\\u00g9"',
    '"\\x"',
    '"a\tb"',
    '"\xff"',
    '01',
    '1.',
    '-',
    '1e',
    '1E+2',
    '-0',
    '12345678901234567',
    '[1]',
    '{}',
    'tru',
    '"',
  ];

  it('reads untidy JSON Lines as the general parser does', async () => {
    const shares = [];
    for (let file = 0; file < 80; file++) {
      const kinds = `${kindsOf(pick([1, 2, 6]))}${pick(['n', 'l'])}`;
      const names = [...kinds].map((_, column) => `${pick(['k', 'a_longer_key_', 'é'])}${column}`);
      const utf8 = (text) => Buffer.from(JSON.stringify(text)).toString('latin1');
      const value = (kind) =>
        random() < 0.3 / kinds.length
          ? pick(ODD_VALUES)
          : kind === 'n'
            ? number()
            : pick([utf8(pick(LABELS)), '0', '1']);
      const space = pick(['', ' ']);
      const line = () =>
        `{${names.map((name, column) => `${utf8(name)}:${space}${value(kinds[column])}`).join(`,${space}`)}}`;
      const bytes = Buffer.from(times(100, line).join(pick(['\n', '\r\n'])), 'latin1');
      const syntax = jsonLinesSyntax({ format: 'json-lines', shape: { by: 'key', names } });
      shares.push(await assertSameWithoutFastPath(bytes, syntax, kinds, pick([61, 997, 1 << 16])));
    }
    assert.ok(Math.max(...shares) > 0.5);
  });

  it('keeps the labels of two scans apart while they are interleaved', async () => {
    const files = ['0,cat\n1,dog\n', '1,dog\n0,cat\n'].map((rows) => Buffer.from(rows.repeat(500)));
    await Promise.all(files.map((bytes) => assertSameWithoutFastPath(bytes, delimited(',', 2), 'll', 64)));
  });

  it('reads more labels than it caches, and the rows around one that is too long for its memory', async () => {
    const rows = (from) => times(40_000, (row) => `${(from + row * 7) % 30_000},note,0.${row}\r\n`).join('');
    const bytes = Buffer.from(`${rows(0)}1,"${'long\n'.repeat(500_000)}",0.5\r\n${rows(5)}`);
    assert.ok((await assertSameWithoutFastPath(bytes, delimited(',', 3), 'l-n', 1 << 22)) > 0.99);
  });

  it('reads labels of one digit that first appear after more labels than two bytes can number', async () => {
    const labels = [...times(66_000, (row) => `class ${row}`), ...times(50, (row) => row % 10)];
    const bytes = Buffer.from(labels.map((label) => `${label},0.5\n`).join(''));
    assert.ok((await assertSameWithoutFastPath(bytes, delimited(',', 2), 'ln', 1 << 22)) > 0.99);
  });

  it('is not needed: the command gives the same result without WebAssembly', () => {
    const args = [join(ROOT, 'dist', 'cli.js'), 'evaluate', fileWith(HEADER + predictionRows(0, 3000)), '--json'];
    const noWasm = fileWith('delete globalThis.WebAssembly;', 'no-wasm.cjs');
    const [quick, general] = [args, ['--require', noWasm, ...args]].map((own) =>
      spawnSync(process.execPath, own, { encoding: 'utf8' }),
    );
    assert.equal(JSON.parse(general.stdout).rows, 3000);
    assert.equal(general.stdout, quick.stdout);
  });
});
