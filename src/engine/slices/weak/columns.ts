import { gather } from '../../../core/partition';
import type { Columns, ColumnStore, Wanted } from '../../../dataset/column-store';
import type { Field } from '../../../infer/field';
import { Budget } from '../../../read/budget';
import { NumberBuilder, TextBuilder, type TextColumn } from '../../../read/builders';
import { cellText } from '../../../read/cells/text';
import { unreadable } from '../../../read/files/errors';
import type { EvaluatedFile } from '../../evaluated-file';
import { parallelismOf } from '../../parallelism';
import type { SearchedField } from './fields';

const MAX_COLUMNS = 200;

/**
 * Some rows of the columns that one search reads. They are not added to the file's own columns, so their memory is free
 * again once the search ends.
 */
export class SearchColumns implements Columns {
  private readonly budget: Budget;
  private readonly ofNumbers = new Map<Field, Float64Array>();
  private readonly ofTexts = new Map<Field, TextColumn>();

  constructor(
    private readonly file: EvaluatedFile,
    private readonly rows: Int32Array,
    private readonly signal: AbortSignal | undefined,
  ) {
    this.budget = new Budget(file.source.job.budget.free);
  }

  /** The columns that fit in the free memory, with room to spare for errors of the estimate. The smallest go first. */
  affordable(fields: readonly SearchedField[]): SearchedField[] {
    let free = 0.6 * this.budget.free;
    const sized = fields.map((searched) => ({ searched, bytes: bytesOf(searched) })).sort((a, b) => a.bytes - b.bytes);
    const kept = sized.filter(({ bytes }) => (free -= bytes) >= 0).slice(0, MAX_COLUMNS);
    return fields.filter((searched) => kept.some((entry) => entry.searched === searched));
  }

  async load({ numbers = [], texts = [] }: Wanted): Promise<void> {
    const { tables } = this.file.dataset;
    const lacking = {
      numbers: [...new Set(numbers)].filter((field) => !this.ofNumbers.has(field)),
      texts: [...new Set(texts)].filter((field) => !this.ofTexts.has(field)),
    };
    for (const store of tables.stores) await this.loadFrom(store, tables.partOf(lacking, store));
  }

  numbers(field: Field): Float64Array {
    return this.ofNumbers.get(field) ?? notLoaded(field);
  }

  texts(field: Field): TextColumn {
    return this.ofTexts.get(field) ?? notLoaded(field);
  }

  private async loadFrom(store: ColumnStore, { numbers, texts }: Required<Wanted>): Promise<void> {
    const { budget, file, signal } = this;
    const targets = [
      ...numbers.map((field) => ({ ...field.place, field, builder: new NumberBuilder(budget, field.notation) })),
      ...texts.map((field) => ({
        ...field.place,
        field,
        builder: new TextBuilder(budget, undefined, isDistinct(field)),
      })),
    ].sort((a, b) => a.column - b.column);
    if (targets.length === 0) return;
    const parallelism = parallelismOf(file.source.request.threadOptions);
    await store.checkUnchanged();
    try {
      await store.table.scan(targets, { budget, parallelism, progress: () => signal?.throwIfAborted() }, 0);
    } catch (error) {
      signal?.throwIfAborted();
      throw unreadable(store.path, error);
    } finally {
      parallelism.pool.dispose();
    }
    await store.checkUnchanged();

    const { tables } = file.dataset;
    const isInPlace = store === tables.predictions && !store.stackedRows && this.rows.length === store.rows;
    const inStore = (row: number) => store.stackedRows?.[0][row] ?? row;
    const rows = isInPlace ? undefined : this.rows.map((row) => inStore(tables.rowIn(targets[0].field, row)));
    for (const { field, builder } of targets) {
      if (builder.kind === 'number') {
        this.ofNumbers.set(field, rows ? gather(builder.values, rows, Float64Array) : builder.values);
      } else {
        const codes = rows ? gather(builder.codes, rows, Int32Array) : builder.codes;
        this.ofTexts.set(field, { codes, levels: builder.levels });
      }
    }
  }
}

function distinctShare({ cells }: Field): number {
  return new Set(cells.map(cellText)).size / cells.length;
}

function isDistinct(field: Field): boolean {
  return field.kind !== 'number' && distinctShare(field) > 0.9;
}

/** It allows for the copy of the rows on show. */
function bytesOf({ field, holds }: SearchedField): number {
  const { expectedRows } = field.place.table;
  if (holds === 'numbers') return 16 * expectedRows;
  const length = field.cells.reduce((sum: number, cell) => sum + cellText(cell).length, 0) / field.cells.length;
  return (8 + distinctShare(field) * (64 + length)) * expectedRows;
}

function notLoaded({ name }: Field): never {
  throw new Error(`${name} was not loaded for the search`);
}
