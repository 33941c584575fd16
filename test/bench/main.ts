// `npm run bench`: measures Cutoff against its targets. docs/performance.md gives the options and the method.
import { availableParallelism, cpus, totalmem, type } from 'node:os';
import { parseArgs } from 'node:util';
import { version } from '../../package.json';
import { node } from '../../scripts/setup';
import { dataAt, FILE_NAMES, type Data } from './data';
import { fillPage, updateFigures } from './pages';
import { python, run } from './processes';
import { arrays } from './rows/arrays';
import { againstPeers, groups, hundredMillion, manyClasses, PEER_BENCHMARKS, verdict } from './rows/command-line';
import { compareClasses, labelLists, manySlices, textIds } from './rows/corners';
import { denseBoxes } from './rows/dense-boxes';
import { groupsInEditor, inEditor } from './rows/editor';
import { grid } from './rows/grid';
import { leaderboard, smallLeaderboard } from './rows/leaderboard';
import { limits } from './rows/limits';
import { logs } from './rows/logs';
import { review } from './rows/review';
import { rewrites } from './rows/rewrites';
import { suspects } from './rows/suspects';
import { detection, ranking, spans } from './rows/tasks';
import { weakSlices } from './rows/weak-slices';
import { gallery, search } from './rows/workbench';
import { failureText, HEADER, lineText, type Line } from './table';

type Row = (data: Data) => Iterable<Line> | AsyncIterable<Line>;

let gridErrors: string | undefined;

const ROWS: Readonly<Record<string, Row>> = {
  ...Object.fromEntries(
    Object.entries(PEER_BENCHMARKS).map(([name, own]) => [name, (data: Data) => againstPeers(own, data)]),
  ),
  'csv-100m': hundredMillion,
  classes: manyClasses,
  arrays,
  groups,
  ranking,
  spans,
  detection,
  'dense-boxes': denseBoxes,
  logs,
  'label-lists': labelLists,
  'many-slices': manySlices,
  'weak-slices': weakSlices,
  verdict,
  'compare-classes': compareClasses,
  'text-ids': textIds,
  leaderboard,
  'small-leaderboard': smallLeaderboard,
  search,
  suspects,
  gallery,
  review,
  rewrites,
  limits,
  editor: inEditor,
  'editor-groups': groupsInEditor,
  grid: (data) => grid(data, (table) => (gridErrors = table)),
};

async function main(): Promise<void> {
  const { names, scale, write, dataOnly } = options();
  const data = dataAt(scale);
  if (dataOnly) return FILE_NAMES.forEach((name) => console.log(data(name)));
  if (!node(['esbuild.js'])) throw new Error('The build failed.');

  const machine = machineText();
  console.log(`${machine}\n${scale === 1 ? '' : `\nRows are ${scale} times the number stated.\n`}\n${HEADER}`);
  for (const name of names) {
    const lines = await printedLines(name, data);
    if (write) await updateFigures(machine, lines);
  }
  if (gridErrors) console.log(`\n${gridErrors}`);
  if (write && gridErrors) await fillPage('big-data.md', gridErrors);
}

/** A row that throws is shown as failed, and the others still run. */
async function printedLines(name: string, data: Data): Promise<Line[]> {
  const lines: Line[] = [];
  try {
    for await (const line of ROWS[name](data)) {
      console.log(lineText(line));
      lines.push(line);
    }
  } catch (error) {
    process.exitCode = 1;
    console.log(failureText(name, error));
  }
  return lines;
}

function options() {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { scale: { type: 'string', default: '1' }, write: { type: 'boolean' }, 'data-only': { type: 'boolean' } },
  });
  const scale = Number(values.scale);
  const unknown = positionals.find((name) => !Object.hasOwn(ROWS, name));
  if (unknown) throw new Error(`There is no row "${unknown}". The rows are: ${Object.keys(ROWS).join(', ')}.`);
  if (!(scale > 0 && scale < Infinity)) throw new Error('--scale takes a number above 0, such as 0.01.');
  if (values.write && scale !== 1) throw new Error('The manual holds only full-size figures; drop --scale or --write.');
  const names = positionals.length > 0 ? positionals : Object.keys(ROWS);
  return { names, scale, write: values.write, dataOnly: values['data-only'] };
}

function machineText(): string {
  const hardware = `${cpus()[0].model}, ${availableParallelism()} cores, ${Math.round(totalmem() / 2 ** 30)} GiB, ${type()} ${process.arch}`;
  return `${hardware}. Cutoff ${version}, Node ${process.versions.node}, ${run(python('python/versions.py')).trim()}.`;
}

main().catch((error) => {
  console.error(error.message);
  process.exitCode = 2;
});
