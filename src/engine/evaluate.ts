import { setImmediate } from 'node:timers/promises';
import { readDataset, type Dataset } from '../read/dataset';
import { Budget, type Job, type Sharing } from '../read/job';
import { Joined } from '../read/joined';
import { captureRevision } from '../read/revision';
import { Sheet } from '../read/sheet';
import { Crew } from '../read/threads/crew';
import { override, type Choices, type Decision } from '../shared/choices';
import { problemOf, type Problem } from '../shared/problem';
import type { Reading } from '../shared/result';
import { settingsFor, type Settings } from './config/find';
import { Evaluation } from './evaluation';
import { presort } from './presort';
import { openValidation } from './validation';

export interface Request {
  readonly path: string;
  /** Where `path` is a copy: the file whose settings in `cutoff.json` apply. */
  readonly settingsOf?: string;
  /** These override `cutoff.json`. */
  readonly choices: Choices;
  readonly decision: Decision;
  /** In bytes. */
  readonly memoryLimit?: number;
  readonly splitting?: Splitting;
}

/** How large files are split among threads. No result depends on it. */
export interface Splitting {
  /** The caller's own included. By default `CUTOFF_THREADS`, or else one for each core. */
  readonly threads?: number;
  readonly pieceBytes?: number;
  /** The helpers' bundle, where it does not lie beside this one. */
  readonly script?: string;
}

export interface Watcher {
  readonly signal?: AbortSignal;
  progress?(share: number): void;
}

/** A failure still says how far reading got, so that the user can be shown the file and asked. */
export type Attempt = ({ readonly evaluation: Evaluation } | { readonly failure: Problem }) & {
  readonly joined: Joined | undefined;
  readonly dependencies: readonly string[];
};

/** The share of the progress bar that reading takes; ranking classes takes the rest. */
const READING = 0.8;

const PIECE_BYTES = 2 ** 21;
/** A file of up to this many pieces is copied into memory and read in one. */
const FEW_PIECES = 4;

/** Reads and ranks a file. Every problem comes back as data; only cancelling throws. */
export async function evaluate(request: Request, watcher: Watcher = {}): Promise<Attempt> {
  const { threads, script, pieceBytes = PIECE_BYTES } = request.splitting ?? {};
  const crew = new Crew(threads, script);
  try {
    return await evaluateWith({ crew, pieceBytes }, request, watcher);
  } finally {
    crew.dispose();
  }
}

async function evaluateWith(sharing: Sharing, request: Request, watcher: Watcher): Promise<Attempt> {
  const progress = (share: number) => {
    watcher.signal?.throwIfAborted();
    watcher.progress?.(share);
  };
  const job: Job = { budget: new Budget(request.memoryLimit), progress: (share) => progress(share * READING), sharing };
  const open = async (path: string) => {
    const revision = await captureRevision(path, FEW_PIECES * sharing.pieceBytes);
    // The first helper starts up while the file is sampled.
    if (revision.files[0].size > 2 * FEW_PIECES * sharing.pieceBytes) sharing.crew.hire(1);
    return Sheet.open(path, revision, job);
  };
  const dependencies: string[] = [];
  let joined: Joined | undefined;
  try {
    const settings = await settingsFor(request.settingsOf ?? request.path, (path) => dependencies.push(path));
    const choices = override(settings.choices, request.choices);
    if (choices.labels) dependencies.push(choices.labels);
    joined = new Joined(await open(request.path), undefined);
    if (choices.labels) joined = new Joined(joined.predictions, await open(choices.labels));

    const dataset = await readSteadily(joined, choices, job);
    let paused = performance.now();
    const pause = async (share: number) => {
      if (performance.now() - paused < 50) return;
      await setImmediate();
      progress(READING + share * (1 - READING));
      paused = performance.now();
    };
    const { tuneOn } = choices;
    const readValidation = async (path: string, own: Choices) => {
      const attempt = await evaluate({ ...request, path, settingsOf: undefined, choices: own, decision: {} }, watcher);
      dependencies.push(path, ...attempt.dependencies);
      return attempt;
    };
    const validation = tuneOn
      ? await openValidation(tuneOn, dataset, choices, (own) => readValidation(tuneOn, own))
      : undefined;
    const later = { budget: job.budget, progress: () => undefined };
    const origin = {
      reading: readingOf(dataset, choices, settings),
      id: choices.id,
      pinned: settings.decision,
      job: later,
      validation,
    };
    const sorted = await presort(dataset.task, sharing, pause);
    const evaluation = await Evaluation.of(dataset, origin, request.decision, pause, sorted);
    return { evaluation, joined, dependencies };
  } catch (error) {
    watcher.signal?.throwIfAborted();
    return { failure: problemOf(error), joined, dependencies };
  }
}

/** Whatever was read from a file that was rewritten meanwhile, a result or a problem, is of no revision at all. */
async function readSteadily(joined: Joined, choices: Choices, job: Job): Promise<Dataset> {
  try {
    return await readDataset(joined, choices, job);
  } finally {
    for (const sheet of joined.sheets) await sheet.checkUnchanged({ allowAppended: true });
  }
}

function readingOf({ joined, plan, ids, problems }: Dataset, choices: Choices, settings: Settings): Reading {
  return {
    format: joined.predictions.table.format,
    lowerIsPositive: choices.lowerIsPositive ?? false,
    scoresByClass:
      plan.scores.every(({ fields }) => fields.length > 1) || problems.some(({ code }) => code === 'confidence-score'),
    labels: joined.labels?.path,
    id: ids?.[0].name,
    weight: plan.weight?.name,
    count: plan.count?.name,
    where: choices.where?.length ? choices.where : undefined,
    tuneOn: choices.tuneOn || undefined,
    config: settings.path,
  };
}
