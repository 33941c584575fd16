import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { rmSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { fileWith, folderWith, ROOT } from '../support/files';
import { binaryRows, reads, ROWS, score, table, truth } from '../support/reading';
import { failureOf } from '../support/results';
import { HEAP_FLAG, LIMIT_CASES } from './limit-files';
import { doubles, npz, parquet, workbook, workbookParts, zip } from './writers';

const MB = 2 ** 20;
const [ys, ss] = [ROWS.map(truth), ROWS.map(score)];
const sheet = [['label', 'score'], ...ROWS.map(({ y, s }) => [y, s])];

/** An archive whose first entry says that it unpacks to this many bytes. */
function declaring(archive, bytes) {
  archive.writeUInt32LE(bytes, archive.indexOf('PK\x01\x02') + 24);
  return archive;
}

function withRows(rows) {
  const xml = `<worksheet><sheetData>${rows}</sheetData></worksheet>`;
  return zip({ ...workbookParts({ sheet }), 'xl/worksheets/sheet1.xml': Buffer.from(xml) });
}

describe('the command line, with its heap capped, reads a file just under a limit and refuses one just over', () => {
  for (const { name, flags, make } of LIMIT_CASES.filter(({ isHeavy }) => !isHeavy)) {
    it(`of ${name}`, () => {
      for (const side of ['under', 'over']) {
        const { content, check } = make(side);
        const path = fileWith(content, 'predictions');
        const args = [HEAP_FLAG, join(ROOT, 'dist', 'cli.js'), 'evaluate', path, '--json', ...flags];
        const run = spawnSync(process.execPath, args, { encoding: 'utf8', maxBuffer: 64 * MB, timeout: 120_000 });
        rmSync(path);
        assert.equal(run.status, side === 'under' ? 0 : 2, run.stderr);
        check(run.stdout);
      }
    }).timeout(300_000);
  }
});

describe('a file past a limit is refused', () => {
  const over = (file, says) => ({ file, refused: 'over-limit', says });
  reads({
    'for the classes of its truth and predictions together': over(
      () => table({ label: ({ i }) => `c${i}`, pred: ({ i }) => `c${2 * i}` }, binaryRows(17_000)),
      /25,000 classes/,
    ),
    'for one line': over(() => `{"label":1}\n{"label":"${'x'.repeat(64 * MB)}"}\n`, /Line 2 .* 64 MB/),
    'for what its gzip unpacks to, before any of it is parsed': over(
      () => Buffer.concat(new Array(300).fill(gzipSync('\n'.repeat(MB)))),
      /unpacks to/,
    ),
    'for what its arrays unpack to': over(declaring(npz({ y_true: doubles(ys) }), 4e9), /unpacks to/),
    'for what its workbook unpacks to': over(declaring(workbook({ sheet }), 257 * MB), /256 MB/),
    'for cells at the far edge of a sheet': over(
      withRows('<row><c r="XFD1"><v>1</v></c></row>'.repeat(2100)),
      /256 MB/,
    ),
  });

  it('for the size of a JSON document', async () => {
    const path = fileWith(`[\n${' '.repeat(2000)}`, 'predictions.json');
    truncateSync(path, 256 * MB + 1);
    assert.match((await failureOf(path)).message, /256 MB.*JSON Lines/);
  });

  it('for the memory of its columns', async () => {
    const failure = await failureOf(fileWith(table({ label: truth, score })), {}, 1000);
    assert.deepEqual([failure.code, failure.fix], ['over-limit', { kind: 'raise-memory' }]);
  });
});

describe('a file that cannot be read is refused with the cause', () => {
  const cut = (bytes, says) => ({ file: Buffer.from(bytes).subarray(0, -30), refused: 'unreadable', says });
  reads({
    'for unfinished gzip': cut(gzipSync(table({ label: truth, score })), /unfinished gzip/),
    'for unfinished JSON': cut(JSON.stringify({ label: ys, score: ss }), /ends too early/),
    'for an unfinished array': cut(doubles(ss), /unfinished NumPy/),
    'for unfinished Parquet': cut(parquet({ label: ys, score: ss }), /unfinished Parquet/),
    'for an unfinished workbook': cut(workbook({ sheet }), /unfinished zip/),
    'for a pickle': { file: Buffer.from([0x80, 4, 0x95, 1, 2]), refused: 'unreadable', says: /pickle/ },
    'for no content': { file: '', refused: 'empty' },
    'for a header alone': { file: 'label,score\n', refused: 'empty' },
    'for no file': { path: folderWith()('missing.csv'), refused: 'unreadable', says: /does not exist/ },
  });
});
