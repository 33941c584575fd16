import { loadColumns } from '../dataset/examples';
import { addContradictingRows, completeSamples } from '../dataset/extend-sample';
import { JoinedTables } from '../dataset/joined-tables';
import type { Overlay } from '../dataset/overlay';
import { sampleOf } from '../dataset/sample';
import { choose, type Choice } from '../infer/choose';
import { outweighsNames } from '../infer/evidence';
import { withProducerRules } from '../infer/producers';
import { orRefusal, type Caution, type Reading, type Refusal, type Sample } from '../infer/reading';
import type { Job } from '../read/job';
import type { ReadOptions } from '../shared/options';
import { InputError, problem, type Problem, type ProblemCode } from '../shared/problem';
import type { TaskKind } from '../shared/task-kinds';
import { quote } from '../shared/text';
import { buildDetection } from './detection/build';
import { proposeDetection } from './detection/propose';
import { buildMultilabel } from './multilabel/build';
import { proposeMultilabel } from './multilabel/propose';
import { buildOutcomes } from './outcomes/build';
import { proposeOutcomes } from './outcomes/propose';
import { buildRanking } from './ranking/build';
import { proposeRanking } from './ranking/propose';
import { buildSingleLabel } from './single-label/build';
import { proposeSingleLabel } from './single-label/propose';
import { buildSpans } from './spans/build';
import { proposeSpans } from './spans/propose';
import type { BuildInput, Built, Task } from './task';
import { buildUnlabelled } from './unlabelled/build';
import { proposeUnlabelled } from './unlabelled/propose';

/** A reading that knows its task. */
type Buildable = Reading & { build(input: BuildInput): Promise<Built> };
type Proposer = (sample: Sample, given: ReadOptions) => (Buildable | Refusal | Caution)[];

const singleLabel = proposerOf({ propose: proposeSingleLabel, build: buildSingleLabel });

const unlabelled = proposerOf({ propose: proposeUnlabelled, build: buildUnlabelled });

/** Single labels come last. Otherwise the order decides nothing but which of two equal refusals is shown. */
const TASKS: Readonly<Record<TaskKind, Proposer>> = {
  outcomes: proposerOf({ propose: proposeOutcomes, build: buildOutcomes }),
  detection: proposerOf({ propose: proposeDetection, build: buildDetection }),
  spans: proposerOf({ propose: proposeSpans, build: buildSpans }),
  ranking: proposerOf({ propose: proposeRanking, build: buildRanking }),
  multilabel: proposerOf({ propose: proposeMultilabel, build: buildMultilabel }),
  unlabelled,
  multiclass: singleLabel,
  binary: singleLabel,
};

function proposerOf<Layout>(task: Task<Layout>): Proposer {
  return (sample, given) =>
    orRefusal([], () => task.propose(sample, given)).map((proposal) =>
      proposal.is === 'reading' ? { ...proposal, build: (input) => task.build(proposal.layout, input) } : proposal,
    );
}

const CHOOSE_TASK = { kind: 'choose', what: 'task' } as const;
const MAX_CHOICES = 3;

/** Chooses a reading from the samples, and builds it. If its columns show something that the samples did not, chooses again. */
export async function readPredictions(files: JoinedTables, given: ReadOptions, job: Job) {
  try {
    return await chooseAndBuild(files, given, job);
  } catch (error) {
    throw error instanceof InputError ? InputError.of(withOfferOfVolumes(error.problem, files, given)) : error;
  }
}

async function chooseAndBuild(files: JoinedTables, given: ReadOptions, job: Job) {
  const readOptions = withProducerRules(files.predictions.fields, files.labels?.fields, given);
  let choice = chooseFiltered(files, readOptions);
  const seeksTruth = readOptions.truth === undefined && ('stop' in choice || !outweighsNames(choice.use.evidence));
  if (('stop' in choice || choice.use.roles) && (await completeSamples(files, readOptions, seeksTruth, job)))
    choice = chooseFiltered(files, readOptions);
  for (let choices = 1; 'use' in choice && choice.use.roles && choices < MAX_CHOICES; choices++) {
    const { evaluated, filters } = await loadColumns(files, choice.use.roles, readOptions, job);
    if (!(await addContradictingRows(files, evaluated, filters))) break;
    choice = chooseFiltered(files, readOptions);
  }
  if ('stop' in choice) throw InputError.of(choice.stop);

  const { use, sample, warnings } = choice;
  /** It can be called again, with the columns that are in memory by then. A row keeps its index. */
  const build = async (overlay?: Overlay) => {
    files.predictions.stackedRows = undefined;
    const { dataset, predictions, problems } = await use.build({ files, sample, readOptions, job, overlay });
    refuseOtherTask(predictions.kind, namedTask(readOptions));
    return { dataset: { ...dataset, problems: [...warnings, ...dataset.problems, ...problems] }, predictions };
  };
  return { ...(await build()), build };
}

/** Where a file has scores and no labels, its problem also offers to read it that way. */
function withOfferOfVolumes(stop: Problem, files: JoinedTables, given: ReadOptions): Problem {
  const hasNamedTruth = files.fields.some(({ name, kind }) => name === given.truth && kind !== 'empty');
  const lacksNamedTruth =
    given.truth !== undefined && !hasNamedTruth && ['unknown-column', 'empty'].includes(stop.code);
  if (files.labels || readsNoTruth(given) || !(lacksNamedTruth || stop.fix?.kind === 'labels-file')) return stop;
  const unnamed = { ...given, truth: undefined };
  const offers = orRefusal([], () => {
    const sample = sampleOf(files, unnamed, false);
    // The name may only be mistyped, so no other column may pass for the truth.
    const choice = lacksNamedTruth ? chooseFrom(sample, unnamed) : { stop };
    return 'stop' in choice && choice.stop.fix?.kind === 'labels-file' ? unlabelled(sample, unnamed) : [];
  });
  return offers.some(({ is }) => is === 'reading') ? { ...stop, fix: { kind: 'labels-file', hasScores: true } } : stop;
}

/** Whether the options ask to read scores without labels. */
export function readsNoTruth(readOptions: ReadOptions): boolean {
  return namedTask(readOptions) === 'unlabelled';
}

/** The options with which a file is read with its labels, whatever these say. */
export function withTruth(readOptions: ReadOptions): ReadOptions {
  return { ...readOptions, noTruth: false, task: readOptions.task === 'unlabelled' ? undefined : readOptions.task };
}

function refuseOtherTask(found: TaskKind, named: TaskKind | undefined): void {
  if (!named || found === named) return;
  const message = `This file is ${found}, not ${named}; choose ${named === 'binary' ? 'its positive class' : 'another task'}.`;
  const fix = named === 'binary' ? ({ kind: 'choose', what: 'positive' } as const) : CHOOSE_TASK;
  throw new InputError('bad-option', message, { fix });
}

const UNDECIDED: readonly ProblemCode[] = ['no-truth', 'no-predictions', 'ambiguous-columns'];

/**
 * Chooses from the rows that pass the filters. It falls back on all rows in two cases: the kept rows are not enough to
 * choose the columns, or they hold only one class of the truth, so that a feature would be mistaken for the truth.
 */
function chooseFiltered(files: JoinedTables, given: ReadOptions) {
  const ofKept = chooseFrom(sampleOf(files, given, true), given);
  if (!given.where?.length) return ofKept;
  const ofAll = chooseFrom(sampleOf(files, given, false), given);
  if ('stop' in ofAll) return ofKept;
  if ('stop' in ofKept) return UNDECIDED.includes(ofKept.stop.code) ? ofAll : ofKept;
  const truth = ofKept.sample.truthFields.find(({ name }) => name === ofAll.use.options.truth);
  return truth?.levels.length === 1 && ofKept.use.options.truth !== truth.name ? ofAll : ofKept;
}

function chooseFrom(sample: Sample, given: ReadOptions): Choice<Buildable> & { readonly sample: Sample } {
  const kind = namedTask(given);
  const proposals: ReturnType<Proposer> = [];
  // A file is read without labels only on request, so that labels that were forgotten are an error.
  const competing = new Set(Object.values(TASKS).filter((propose) => propose !== unlabelled));
  for (const propose of kind ? [TASKS[kind]] : competing) {
    // Weighing a wide file's columns as single labels is slow, and could not change the choice.
    if (propose === singleLabel && proposals.some((found) => found.is !== 'caution' && outweighsNames(found.evidence)))
      break;
    proposals.push(...propose(sample, given));
  }
  if (proposals.some(({ is }) => is !== 'caution')) return { ...choose(proposals), sample };
  const message = `No columns of this file fit the task ${quote(kind ?? '')}; choose another task.`;
  return { stop: problem('no-predictions', message, { fix: CHOOSE_TASK }), sample };
}

function namedTask({ task, query, noTruth }: ReadOptions): TaskKind | undefined {
  if (noTruth) return 'unlabelled';
  return task ?? (query ? 'ranking' : undefined);
}

/** What the readers must know before they open a file. */
export function readingHints(readOptions: ReadOptions): Pick<Job, 'readsPairs'> {
  return { readsPairs: namedTask(readOptions) === 'ranking' };
}
