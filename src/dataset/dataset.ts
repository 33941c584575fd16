import type { Groups } from '../core/groups';
import { InputError, type Problem } from '../shared/problem';
import type { ReadingSummary } from '../shared/result';
import type { Examples } from './examples';
import { missingGroupNotes, suspectedGroup } from './grouping';
import type { JoinedTables } from './joined-tables';
import type { Labelling } from './labelling';
import type { RowLabels } from './overlay';
import { repeatedIdWarnings } from './repeated-ids';
import { KEPT, SKIPPED, UNLABELLED, UNPAIRED, WEIGHTLESS, type Selection } from './selection';
import { describeSkips } from './skipped';
import { weigh, type Weighting } from './weights';

/** How a file's rows and columns were read, whatever its task. */
export interface Dataset extends Omit<Examples, 'readOptions' | 'selection' | 'id' | 'unpaired'> {
  /** The files as they were opened. `tables` differs where a task has gathered their lines into examples. */
  readonly files: JoinedTables;
  /** The name of the column that paired the two files. */
  readonly pairedBy: string | undefined;
  /** The name of the column that tells stacked models apart. */
  readonly modelColumn: string | undefined;
  readonly weighting: Weighting | undefined;
  readonly lines: Pick<ReadingSummary, 'lines' | 'labelsLines'>;
  /** The numbers of rows evaluated and skipped. A line with a count stands for that many rows. */
  readonly rows: number;
  readonly skippedRows: number;
  /** The rows with a prediction and no truth. Those whose truth is blank are among the skipped rows too. */
  readonly unlabelledRows: number;
  /** Set where the unlabelled rows' predictions are used. */
  readonly labelling?: Labelling;
  /** Absent in a task that cannot be relabelled. */
  readonly labels?: RowLabels;
  /** Where each group is one row: the evaluated rows of the file that it stands for, in the file's order. */
  readonly membersOf?: (row: number) => Int32Array;
}

/** Weighs, counts and checks the rows, once every malformed one is skipped. It throws if no row is left. */
export async function datasetOf({ readOptions, selection, id, unpaired, ...examples }: Examples): Promise<Dataset> {
  const { tables, roles, grouping } = examples;
  const weighting = weigh(examples, tables, selection);
  const { rows, malformedRows, skippedRows, unlabelledRows, lines } = countRows(selection, weighting?.counts);
  const skipped =
    selection.skips.length > 0
      ? await describeSkips(tables, selection.skips, malformedRows, [...roles.scores, ...roles.predicted])
      : undefined;
  if (lines[KEPT] === 0) throw nothingLeft(skipped, examples.where.length > 0);
  // The rows of a group share its id, and the user may have said that such rows are independent.
  const mayRepeat = !id || id.name === grouping?.field.name || (readOptions.group === '' && suspectedGroup([id]));
  return {
    ...examples,
    files: tables,
    pairedBy: examples.ids?.[0].name,
    modelColumn: examples.stack?.column,
    weighting,
    lines: lineCountsOf(tables, lines),
    rows,
    skippedRows,
    unlabelledRows,
    problems: [
      ...examples.problems,
      ...tables.unpairedWarnings(unpaired.length - lines[UNPAIRED]),
      ...(skipped ? [skipped.problem] : []),
      ...(mayRepeat ? [] : await repeatedIdWarnings(tables.predictions, id, examples.ids !== undefined, selection)),
      ...(grouping ? missingGroupNotes(grouping, selection) : []),
    ],
  };
}

/** `byStatus` counts the examples, each of which takes one line for each stacked model. */
function lineCountsOf({ predictions, labels }: JoinedTables, byStatus: Float64Array): Dataset['lines'] {
  const [ofPredictions, ofLabels] = [predictions, labels].map((store) => store?.table.scanSummary?.()?.otherLines);
  const models = predictions.stackedRows?.length ?? 1;
  const [evaluated, skipped] = [
    models * (byStatus[KEPT] + byStatus[WEIGHTLESS]),
    models * (byStatus[SKIPPED] + byStatus[UNLABELLED]),
  ];
  return {
    lines: ofPredictions && {
      evaluated,
      skipped,
      excluded: predictions.rowsInFile - evaluated - skipped,
      ...ofPredictions,
    },
    labelsLines: labels && ofLabels && { rows: labels.rows, ...ofLabels },
  };
}

/** The index of the stacked model that a result's model belongs to; 0 if the file stacks none. */
export function stackedIndexOf({ stack }: Dataset, modelName: string): number {
  const names = stack?.names ?? [];
  const exact = names.indexOf(modelName);
  return Math.max(0, exact >= 0 ? exact : names.findIndex((name) => modelName.startsWith(`${name} (`)));
}

/** How many rows a line stands for. */
export function rowsAt({ weighting }: Dataset, row: number): number {
  return weighting?.counts ? weighting.counts[row] : 1;
}

function countRows(selection: Selection, counts: Float64Array | undefined) {
  const { status } = selection;
  const lines = new Float64Array(UNPAIRED + 1);
  const rows = counts ? new Float64Array(lines.length) : lines;
  if (selection.keepsAll()) lines[KEPT] = status.length;
  else for (let row = 0; row < status.length; row++) lines[status[row]]++;
  counts?.forEach((count, row) => (rows[status[row]] += Number.isSafeInteger(count) && count >= 0 ? count : 1));
  return {
    rows: rows[KEPT] + rows[WEIGHTLESS],
    malformedRows: rows[SKIPPED],
    skippedRows: rows[SKIPPED] + rows[UNLABELLED],
    unlabelledRows: rows[UNLABELLED] + rows[UNPAIRED],
    lines,
  };
}

export function nothingLeft(skipped: { cause: string; problem: Problem } | undefined, filtered: boolean): InputError {
  if (skipped) {
    const { file, line } = skipped.problem;
    const message = `No row can be evaluated: ${skipped.cause}; correct the file, or choose other columns.`;
    return new InputError('empty', message, { file, line, fix: { kind: 'choose', what: 'score' } });
  }
  if (filtered)
    return new InputError('empty', 'No row passes all the filters; remove one.', {
      fix: { kind: 'choose', what: 'where' },
    });
  return new InputError('empty', 'Every row has a weight or a count of 0; choose another column for it.', {
    fix: { kind: 'choose', what: 'weight' },
  });
}

/** The groups that intervals must allow for. Once aggregated, the rows themselves are independent. */
export function independentGroups({ grouping, isAggregated }: Dataset): Groups | undefined {
  return isAggregated ? undefined : grouping;
}
