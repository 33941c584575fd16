import { basename } from 'node:path';
import type { CorrectionLine, Corrections } from '../../config/corrections/format';
import { groupBy } from '../../core/group-by';
import type { Dataset } from '../../dataset/dataset';
import type { RowLabels } from '../../dataset/overlay';
import { hashesOf, wantedForKeys } from '../../dataset/row-keys';
import type { Field } from '../../infer/field';
import { isSameClass } from '../../infer/vocabulary';
import { hashKey } from '../../read/cells/key';
import { keyOf, labelOf } from '../../read/cells/label';
import type { Job } from '../../read/job';
import type { CorrectionChange, Truth } from '../../shared/corrections';
import { InputError } from '../../shared/problem';
import { quote, quoteList } from '../../shared/text';
import { answerField } from './key';

/** What the lines of a file of corrections mean for the rows of one run. */
export interface Decisions {
  /** The line with each row's exclusion, tags and note. */
  readonly ofRow: ReadonlyMap<number, CorrectionLine>;
  /** For each of the `RowLabels.columns`, the label that each reviewed row was given, spelled as in the run. */
  readonly labels: readonly ReadonlyMap<number, Truth>[];
  /** The same for only those labels that differ from the run's own. */
  readonly relabelled: readonly ReadonlyMap<number, Truth>[];
  /** The lines that are not applied, because they are about another truth than the row has now. */
  readonly stale: readonly CorrectionLine[];
}

export const NO_DECISIONS: Decisions = { ofRow: new Map(), labels: [], relabelled: [], stale: [] };

/** By row, a hash of the column's text. */
export async function textHashes({ tables }: Dataset, field: Field, job: Job): Promise<Float64Array> {
  const keys = field.asKeys();
  await tables.load(wantedForKeys([keys]), job);
  return hashesOf(tables.idColumn(keys));
}

export async function matchCorrections(
  { path, lines }: Corrections,
  dataset: Dataset,
  key: Field,
  job: Job,
): Promise<Decisions> {
  const { labels: known } = dataset;
  const columns = known?.columns ?? [];
  const verdictOf = await verdictSubjects(dataset, job);
  const byKey = groupBy(lines, (line) => hashKey(line.key));
  byKey.delete(NaN);
  const ofRow = new Map<number, CorrectionLine>();
  const [labels, relabelled] = [0, 1].map(() => columns.map(() => new Map<number, Truth>()));
  const stale = new Set<CorrectionLine>();

  const apply = (line: CorrectionLine, row: number) => {
    for (const [column, { name, at }] of columns.entries()) {
      if (!known || (line.model ?? name) !== name || (line.answer && line.answer !== verdictOf(column, row)?.answer))
        continue;
      const isTruth = (truth: Truth | undefined) => truth !== undefined && isSameTruth(truth, at(row), known);
      if (line.was !== undefined && !isTruth(line.was) && !isTruth(line.label)) {
        // A verdict changes with each run, and says nothing about the example's exclusion or tags.
        if (known.holds !== 'verdict' || line.label !== undefined) stale.add(line);
        if (known.holds !== 'verdict') return;
      } else if (line.label !== undefined) {
        const label = isTruth(line.label)
          ? at(row)
          : spelledAsKnown(line.label, known, { file: path, line: line.line });
        labels[column].set(row, label);
        if (!isTruth(line.label)) relabelled[column].set(row, label);
      }
    }
    if ((line.model ?? line.answer) === undefined) ofRow.set(row, line);
  };
  if (lines.length > 0)
    (await textHashes(dataset, key, job)).forEach((hash, row) => byKey.get(hash)?.forEach((line) => apply(line, row)));
  return { ofRow, labels, relabelled, stale: [...stale].sort((a, b) => a.line - b.line) };
}

/** Returns a function that says whose answer a row's verdict is about, as far as the file tells answers apart. */
export async function verdictSubjects(dataset: Dataset, job: Job) {
  const { labels, stack } = dataset;
  const columns = labels?.holds === 'verdict' ? labels.columns : [];
  // Beside several columns of verdicts, one column of answers cannot be that of all.
  const field = columns.length === (stack?.names.length ?? 1) ? answerField(dataset) : undefined;
  const answers: Float64Array[] = [];
  for (const [index, { name }] of field ? columns.entries() : []) {
    if (field) answers.push(await textHashes(dataset, field.ofModel({ index, name }), job));
  }
  return (column: number, row: number): CorrectionChange['verdictOf'] => {
    const model = columns.length > 1 ? columns[column].name : undefined;
    const answer = field && (answers[column][row] || 0).toString(16);
    return (model ?? answer) === undefined ? undefined : { model, answer };
  };
}

/** One run may write `True` where another writes `1`. Two classes that a run tells apart are never the same. */
export function isSameTruth(a: Truth, b: Truth, { choices }: RowLabels): boolean {
  const isAlike = choices.length <= 2 ? isSameClass : (x: string, y: string) => keyOf(x) === keyOf(y);
  const isSame = (x: string, y: string) =>
    x === y || (!(choices.includes(x) && choices.includes(y)) && isAlike(labelOf(x), labelOf(y)));
  const covers = (all: Truth, some: Truth) => [some].flat().every((x) => [all].flat().some((y) => isSame(x, y)));
  return covers(a, b) && covers(b, a);
}

/** A new class is accepted only where it cannot change what kind of file this is. */
function spelledAsKnown(label: Truth, known: RowLabels, place: { file: string; line: number }): Truth {
  const { holds, choices } = known;
  const fault = (cause: string) =>
    new InputError(
      'bad-corrections',
      `${quote(basename(place.file))}, line ${place.line}: ${cause}; correct it.`,
      place,
    );
  const isOpen = holds === 'labels' || (holds === 'class' && choices.length !== 2);
  const spelled = [label].flat().map((text) => {
    const choice = choices.includes(text) ? text : choices.find((other) => isSameTruth(other, text, known));
    if (choice === undefined && (!isOpen || text.trim() === ''))
      throw fault(`${quote(text)} is not ${quoteList(choices, 'or')}`);
    return choice ?? text;
  });
  if (holds === 'labels') return [...new Set(spelled)];
  if (spelled.length !== 1) throw fault('each row of this file has exactly one label');
  return spelled[0];
}
