import { basename } from 'node:path';
import { gather } from '../core/partition';
import type { Field } from '../infer/field';
import { NAME_HINTS } from '../infer/name-hints';
import { fieldsOf } from '../infer/sample-fields';
import { NumberBuilder, TextBuilder, type ColumnBuilder, type TextColumn } from '../read/builders';
import { cellText } from '../read/cells/text';
import { unreadable } from '../read/files/errors';
import { hasGrown, revisionOf, type Revision } from '../read/files/revision';
import { openTable } from '../read/formats/open';
import { poolFiles } from '../read/formats/parts';
import type { Job } from '../read/job';
import type { FetchOptions, Row, Table, Target } from '../read/table';
import { InputError } from '../shared/problem';
import { quote } from '../shared/text';
import { NamedScoreLoader } from './named-scores';

/** Which fields to read, and as what. */
export interface Wanted {
  readonly numbers?: readonly Field[];
  readonly texts?: readonly Field[];
}

/** The loaded columns, with those of a labels file already lined up with the predictions. */
export interface Columns {
  numbers(field: Field): Float64Array;
  texts(field: Field): TextColumn;
}

/** One revision of a file: its fields, and the columns that have been read from it so far. */
export class ColumnStore {
  fields: readonly Field[];
  /** Known once a column has been loaded. */
  rowsInFile = -1;
  /** Where models are stacked: for each model, the file's row of each example. All methods then count in examples. */
  stackedRows: readonly Int32Array[] | undefined;
  /** Rows whose lists of class names show something that the sample lacks. They have no scores until it has them. */
  unseenRows: readonly number[] = [];
  private sample: Table['sample'];
  private readonly builders = new Map<string, ColumnBuilder>();

  private constructor(
    readonly path: string,
    readonly table: Table,
    readonly revision: Revision,
  ) {
    this.sample = table.sample;
    this.fields = fieldsOf(table, this.sample);
  }

  static async open(revision: Revision, job: Job): Promise<ColumnStore> {
    const { path } = revision;
    const tables: { path: string; table: Table }[] = [];
    for (const part of [revision, ...(revision.pooled ?? [])]) {
      const opened = await openTable(part, { ...job, hints: NAME_HINTS }).catch((error: unknown) => {
        throw unreadable(part.path, error);
      });
      tables.push({ path: part.path, table: opened });
    }
    const table = tables.length > 1 ? poolFiles(tables) : tables[0].table;
    if (table.sample.length === 0 || table.columns.length === 0) {
      throw new InputError('empty', `${quote(basename(path))} has no rows; write the predictions to it first.`);
    }
    return new ColumnStore(path, table, revision);
  }

  /** The same revision, seen as another table. */
  withTable(table: Table): ColumnStore {
    return new ColumnStore(this.path, table, this.revision);
  }

  get rows(): number {
    return this.stackedRows?.[0].length ?? this.rowsInFile;
  }

  /** Reads, in one pass, whichever of these columns are not in memory yet. */
  async load({ numbers = [], texts = [] }: Wanted, job: Job): Promise<void> {
    const targets = new Map<string, Target>();
    const want = (field: Field, builder: ColumnBuilder) => {
      const key = keyOf(field, builder.kind);
      if (!this.builders.has(key)) targets.set(key, { ...field.place, builder });
    };
    const lists = new Map<string, { field: Field; loader: NamedScoreLoader }>();
    for (const field of numbers) {
      const { namedBy, parent } = field.place;
      if (!namedBy || !parent) want(field, new NumberBuilder(job.budget, field.notation));
      else if (!this.builders.has(keyOf(field, 'number')) && !lists.has(parent.name))
        lists.set(parent.name, { field, loader: new NamedScoreLoader(field, namedBy, job.budget) });
    }
    for (const field of texts) want(field, new TextBuilder(job.budget, undefined, hasDistinctLists(field)));
    if (targets.size + lists.size === 0) return;

    const ofLists = [...lists.values()].flatMap(({ loader }) => loader.targets);
    const ordered = [...targets.values(), ...ofLists].sort((a, b) => a.column - b.column);
    job.budget.check(ordered.reduce((sum, { builder }) => sum + builder.bytesPerRow * this.table.expectedRows, 0));
    const rows = await this.table.scan(ordered, job, 0).catch((error: unknown) => {
      throw unreadable(this.path, error);
    });
    if (this.rowsInFile >= 0 && rows !== this.rowsInFile) throw this.changed();
    this.rowsInFile = rows;
    for (const [key, { builder }] of targets) this.builders.set(key, builder);
    for (const { field, loader } of lists.values()) {
      const { columns, unseenRows } = loader.byClass(rows);
      for (const [name, builder] of columns) {
        const place = { ...field.place, path: field.place.path.with(-1, { name }) };
        this.builders.set(keyOf({ place, notation: field.notation }, 'number'), builder);
      }
      this.unseenRows = [...this.unseenRows, ...unseenRows];
    }
  }

  /** A view, not a copy, unless models are stacked. The field must have been loaded as numbers. */
  numbers(field: Field): Float64Array {
    const builder = this.builders.get(keyOf(field, 'number'));
    if (builder?.kind !== 'number') throw new Error(`${field.name} was not loaded as numbers`);
    const rows = this.stackedRows?.[field.model?.index ?? 0];
    return rows ? gather(builder.values, rows, Float64Array) : builder.values.subarray(0, this.rows);
  }

  /** Like `numbers`, for a field that was loaded as texts. */
  texts(field: Field): TextColumn {
    const builder = this.builders.get(keyOf(field, 'text'));
    if (builder?.kind !== 'text') throw new Error(`${field.name} was not loaded as texts`);
    const rows = this.stackedRows?.[field.model?.index ?? 0];
    const codes = rows ? gather(builder.codes, rows, Int32Array) : builder.codes.subarray(0, this.rows);
    return { codes, levels: builder.levels };
  }

  /** Reads whole rows back from the file, in the order asked for. Where models are stacked, it reads one model's. */
  async fetch(wanted: readonly number[], stackedModel = 0, options?: FetchOptions): Promise<Row[]> {
    const rows = wanted.map((row) => this.stackedRows?.[stackedModel][row] ?? row);
    const isAscending = rows.every((row, index) => index === 0 || row > rows[index - 1]);
    const ascending = isAscending ? rows : [...new Set(rows)].sort((a, b) => a - b);
    const fetched = await this.table.fetch(ascending, options).catch((error: unknown) => {
      throw unreadable(this.path, error);
    });
    if (isAscending) return fetched;
    const byRow = new Map(ascending.map((row, index) => [row, fetched[index]]));
    return rows.map((row) => byRow.get(row) ?? { cells: [] });
  }

  /** Adds rows to the sample, and rebuilds the fields from it. */
  async extendSample(rows: readonly number[]): Promise<void> {
    this.sample = [...this.sample, ...(await this.fetch(rows)).map(({ cells }) => cells)];
    this.fields = fieldsOf(this.table, this.sample);
    this.unseenRows = this.unseenRows.filter((row) => !rows.includes(row));
  }

  /** The fields, built from only these rows of the sample. */
  fieldsIn(rows: readonly number[]): Field[] {
    return fieldsOf(
      this.table,
      rows.map((row) => this.sample[row]),
    );
  }

  /**
   * Throws if reading the file now could mix two revisions. `allowAppended` accepts appended rows, which are safe
   * because reading stops before them.
   */
  async checkUnchanged({ allowAppended = false } = {}): Promise<void> {
    for (const part of [this.revision, ...(this.revision.pooled ?? [])]) {
      if (part.files[0].bytes) continue;
      const now = await revisionOf(part.path);
      if (now.stamp !== part.stamp && !(allowAppended && hasGrown(part, now))) throw this.changed();
    }
  }

  private changed(): InputError {
    return new InputError(
      'changing',
      `${quote(basename(this.path))} has changed since it was read; try again once it is written.`,
    );
  }
}

function keyOf({ place, notation }: Pick<Field, 'place' | 'notation'>, kind: ColumnBuilder['kind']): string {
  // Named scores are read again once the sample shows more classes or longer lists.
  const seen = place.namedBy && [place.namedBy.classes.length, place.namedBy.longest];
  return JSON.stringify([place.column, place.path, kind === 'number' && notation, seen]);
}

/** In a very long file, even lists that all differ in the sample may repeat often enough to save memory. */
function hasDistinctLists({ kind, cells, place: { table } }: Field): boolean {
  return (
    kind === 'list' &&
    !table.sampleIsWhole &&
    table.expectedRows < 3e6 &&
    new Set(cells.map(cellText)).size > 0.99 * cells.length
  );
}
