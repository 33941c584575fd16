import { parquetWriteBuffer } from 'hyparquet-writer';
import { gzipSync } from 'node:zlib';
import { csv, folderWith } from '../support/files';
import { binaryRows, check, countsOf } from '../support/reading';

const STEPS = 20;
const RAW = binaryRows(600);
const HEADER = 'label,score,row_count';

/** What the grid query returns for `RAW`. */
const COUNTED = [0, 1].flatMap((label) =>
  Array.from({ length: STEPS + 1 }, (_, k) => {
    const inStep = RAW.filter(({ y, s }) => y === label && s >= k / STEPS && s < (k + 1) / STEPS);
    return [label, k / STEPS, inStep.length];
  }).filter(([, , count]) => count > 0),
);

/** The first part has no rows, and the second only one class, as happens after a shuffle. */
const PARTS = [[], COUNTED.slice(0, 5), COUNTED.slice(5, 25), COUNTED.slice(25)];

function asParquet(rows) {
  const columnData = [
    { name: 'label', type: 'INT32', data: rows.map(([label]) => label) },
    { name: 'score', type: 'DOUBLE', data: rows.map(([, score]) => score) },
    { name: 'row_count', type: 'INT64', data: rows.map(([, , count]) => BigInt(count)) },
  ] as const;
  return Buffer.from(parquetWriteBuffer({ columnData: [...columnData] }));
}

const asCsv = (rows) => csv(HEADER, rows);

function asSparkWrites(ending, write, parts = PARTS) {
  const checksum = Buffer.from('crc\0\0\0\x02\0', 'latin1');
  const files = parts.flatMap((rows, index) => {
    const name = `part-0000${index}-5f1c9a2e-c000.${ending}`;
    return [
      [name, write(rows)],
      [`.${name}.crc`, checksum],
    ];
  });
  return { ...Object.fromEntries(files), _SUCCESS: '', '._SUCCESS.crc': checksum };
}

function asDuckDbWrites(ending, write) {
  return Object.fromEntries(PARTS.map((rows, index) => [`data_${index}.${ending}`, write(rows)]));
}

describe('a folder of part files', () => {
  const folders = {
    "Spark's Parquet": asSparkWrites('snappy.parquet', asParquet),
    "Spark's CSV": asSparkWrites('csv', asCsv),
    "Spark's gzipped CSV": asSparkWrites('csv.gz', (rows) => gzipSync(asCsv(rows))),
    "DuckDB's Parquet": asDuckDbWrites('parquet', asParquet),
    "DuckDB's CSV": asDuckDbWrites('csv', asCsv),
  };
  for (const [name, files] of Object.entries(folders)) {
    it(`gives the raw rows' counts at grid thresholds, from ${name}`, async () => {
      for (const threshold of [0.15, 0.7]) {
        const settings = JSON.stringify({ version: 1, files: { counts: { threshold } } });
        const inside = Object.entries(files).map(([file, content]) => [`counts/${file}`, content]);
        const path = folderWith({ ...Object.fromEntries(inside), 'cutoff.json': settings })('counts');
        await check({ path, counts: countsOf(RAW.map((row) => ({ ...row, h: Number(row.s >= threshold) }))) });
      }
    });
  }

  for (const [ending, write] of Object.entries({ parquet: asParquet, csv: asCsv })) {
    it(`counts billions of rows exactly, in ${ending}`, () => {
      const parts = [
        [
          [1, 0.9, 5_000_000_001],
          [0, 0.9, 3],
        ],
        [
          [1, 0.1, 7],
          [0, 0.1, 90_000_000_001],
        ],
      ];
      const path = folderWith(asSparkWrites(ending, write, parts))();
      return check({ path, counts: { tp: 5_000_000_001, fp: 3, fn: 7, tn: 90_000_000_001 } });
    });
  }

  it('is refused when the parts have different columns', () => {
    const path = folderWith({ 'part-0.csv': asCsv(COUNTED), 'part-1.csv': csv('y,p,n', COUNTED) })();
    return check({ path, refused: 'unreadable', says: /different columns/ });
  });

  it('is refused when no part has rows', () =>
    check({ path: folderWith(asSparkWrites('parquet', asParquet, [[], []]))(), refused: 'empty' }));
});
