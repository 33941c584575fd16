import { basename } from 'node:path';
import type { Corrections } from '../../config/corrections/format';
import { groupBy } from '../../core/group-by';
import { LEFT_OUT } from '../../core/sorted-scores';
import { rowsAt, type Dataset } from '../../dataset/dataset';
import type { Overlay } from '../../dataset/overlay';
import type { Field } from '../../infer/field';
import { compareLabels } from '../../read/cells/label';
import type { Job } from '../../read/job';
import { TAGS_COLUMN, type CorrectionCounts } from '../../shared/corrections';
import { describeFilter, type Filter } from '../../shared/filter';
import { badOption, note, type Problem } from '../../shared/problem';
import { plural, quote } from '../../shared/text';
import type { Slicing } from '../../tasks/slices';
import type { Built } from '../../tasks/task';
import { findKey, missingKey } from './key';
import { matchCorrections, NO_DECISIONS, type Decisions } from './match';

/** A file of corrections as it applies to one run. */
export interface AppliedCorrections {
  readonly corrections: Corrections;
  readonly decisions: Decisions;
  /** Absent while the file of corrections is empty. */
  readonly key: Field | undefined;
  readonly counts: CorrectionCounts;
}

export type Rows = Pick<Built, 'dataset' | 'predictions'>;

/** A run as it was read, with a way to build it again. `tagFilters` are the user's filters on the column of tags. */
interface Run extends Rows {
  readonly build: (overlay: Overlay) => Promise<Rows>;
  readonly tagFilters: readonly Filter[];
  readonly id: string | undefined;
}

/** Builds the same rows with and without the corrections. The two are one object if no number could differ. */
export async function applyCorrections(corrections: Corrections, run: Run, job: Job) {
  const { header } = corrections;
  const key = header && findKey(run.dataset, header.key, run.id);
  if (header && !key) throw missingKey(corrections, header.key, run.dataset);
  const decisions = key ? await matchCorrections(corrections, run.dataset, key, job) : NO_DECISIONS;
  const { ofRow, relabelled } = decisions;

  const failsFilters = tagTest(run.tagFilters, decisions);
  const build = async (overlay: Overlay): Promise<Rows> => {
    const { dataset, predictions } = await run.build(overlay);
    return { dataset: { ...dataset, where: [...dataset.where, ...run.tagFilters] }, predictions };
  };
  const uncorrected = run.tagFilters.length > 0 ? await build({ isLeftOut: failsFilters, relabelled: [] }) : run;
  const excludedRows = new Set([...ofRow].flatMap(([row, { exclude }]) => (exclude ? row : [])));
  const relabelledRows = new Set(relabelled.flatMap((labels) => [...labels.keys()]));
  const isLeftOut = (row: number) => excludedRows.has(row) || failsFilters(row);
  const corrected = excludedRows.size + relabelledRows.size > 0 ? await build({ isLeftOut, relabelled }) : uncorrected;

  const tagged = tagSlices(decisions, corrected.predictions.evaluatedRows());
  const counts = {
    relabelled: countEvaluated(relabelledRows, corrected),
    excluded: countEvaluated(excludedRows, uncorrected),
    stale: decisions.stale.length,
    tags: tagged.values
      .map((tag, slice) => ({ tag, rows: countOf(tagged.rows[slice], corrected.dataset) }))
      .sort((a, b) => b.rows - a.rows),
  };
  const applied: AppliedCorrections = { corrections, decisions, key, counts };
  return { corrected, uncorrected, applied };
}

/** A slice for each tag. A row without tags is in none. */
export function tagSlices({ ofRow }: Decisions, evaluated: Uint8Array): Slicing {
  const entries = [...ofRow].flatMap(([row, { tags }]) =>
    evaluated[row] === LEFT_OUT ? [] : [...new Set(tags)].map((tag) => ({ row, tag })),
  );
  const slices = [...groupBy(entries, ({ tag }) => tag)].sort(([a], [b]) => compareLabels(a, b));
  return {
    column: TAGS_COLUMN,
    values: slices.map(([tag]) => tag),
    rows: slices.map(([, tagged]) => Int32Array.from(tagged, ({ row }) => row).sort()),
  };
}

export function staleNotes({ corrections: { path }, decisions: { stale } }: AppliedCorrections): Problem[] {
  if (stale.length === 0) return [];
  const [{ line }] = stale;
  const start = `${plural(stale.length, 'correction')} in ${quote(basename(path))} ${stale.length === 1 ? 'is' : 'are'} not applied`;
  const message = `${start}, because the label has changed since the review (${stale.length > 1 ? 'the first is on ' : ''}line ${line}); review such rows again, or remove their lines.`;
  return [note('stale-corrections', message, { file: path, line })];
}

/** Returns a function that says whether a row fails the filters. */
function tagTest(filters: readonly Filter[], { ofRow }: Decisions): (row: number) => boolean {
  const other = filters.find(({ test }) => test !== 'is' && test !== 'is-not');
  if (other) throw badOption(`${quote(describeFilter(other))} is no filter on tags; use = or !=.`);
  const [wanted, unwanted] = ['is', 'is-not'].map((test) =>
    filters.flatMap((filter) => (filter.test === test ? filter.value : [])),
  );
  const hasAny = (row: number, tags: readonly string[]) =>
    ofRow.get(row)?.tags?.some((tag) => tags.includes(tag)) ?? false;
  return (row) => (wanted.length > 0 && !hasAny(row, wanted)) || (unwanted.length > 0 && hasAny(row, unwanted));
}

function countEvaluated(rows: ReadonlySet<number>, { dataset, predictions }: Rows): number {
  const evaluated = predictions.evaluatedRows();
  return countOf(
    [...rows].filter((row) => evaluated[row] !== LEFT_OUT),
    dataset,
  );
}

function countOf(rows: Iterable<number>, dataset: Dataset): number {
  return [...rows].reduce((sum, row) => sum + rowsAt(dataset, row), 0);
}
