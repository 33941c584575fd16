import { Budget } from '../budget';
import { NumberBuilder, TextBuilder } from '../builders';
import type { Cell } from '../cells/cell';
import type { Notation } from '../cells/number';
import { reserveRows, type Target } from '../table';
import { WorkerPool } from './worker-pool';

/** A scan's targets as plain data, for reading a chunk independently of the rows above it. */
export interface ReadAheadRequest {
  readonly targets: readonly (Omit<Target, 'builder'> & { notation?: Notation; isDistinct?: boolean })[];
  /** For each target, an array in shared memory to fill. One that is too short is replaced. */
  readonly arrays: readonly (Float64Array | Int32Array)[];
  readonly memoryLimit: number;
}

/**
 * The columns of a read-ahead chunk. Rows are numbered from 0, and text codes are local to the chunk: `cells` holds the
 * cell for each code from 1 on.
 */
export type ReadAheadColumns = readonly {
  readonly array: Float64Array | Int32Array;
  readonly cells: readonly Cell[];
}[];

/** With more columns than this, sending rows costs as much as reading them. */
const MAX_COLUMNS = 1000;

/** Provides arrays for read-ahead chunks of `rows` rows, and merges the filled arrays into a scan's targets. */
export class ChunkMerger {
  /** Arrays to reuse, which is far cheaper than writing to new memory for the first time. */
  private readonly spare: ReadAheadRequest['arrays'][] = [];

  constructor(
    private readonly targets: readonly Target[],
    private readonly rows: number,
    private readonly budget: Budget,
  ) {}

  /**
   * Returns the pool after spawning up to `helpers` threads. Returns an empty pool if the budget has no room for the
   * chunks that wait to be merged.
   */
  pool(pool: WorkerPool, helpers: number): WorkerPool {
    const bytes = this.rows * this.targets.reduce((sum, { builder }) => sum + builder.bytesPerRow, 0);
    const affordable = Math.floor(this.budget.free / (WorkerPool.backlog(1) * bytes));
    if (helpers < 1 || affordable < Math.max(1, pool.size) || this.targets.length > MAX_COLUMNS)
      return new WorkerPool(1);
    pool.spawn(Math.min(helpers, affordable));
    return pool;
  }

  request(): ReadAheadRequest {
    const arrays =
      this.spare.pop() ??
      this.targets.map(({ builder }) => {
        const buffer = new SharedArrayBuffer(this.rows * builder.bytesPerRow);
        return builder.kind === 'text' ? new Int32Array(buffer) : new Float64Array(buffer);
      });
    const targets = this.targets.map(({ column, path, builder }) =>
      builder.kind === 'text'
        ? { column, path, isDistinct: builder.isDistinct }
        : { column, path, notation: builder.notation },
    );
    return { targets, arrays, memoryLimit: this.budget.free };
  }

  /**
   * Copies a chunk into the targets. Chunks must come in row order, so that labels get the codes of a sequential scan.
   */
  put(row: number, columns: ReadAheadColumns, rows: number): void {
    reserveRows(this.targets, row + rows);
    this.targets.forEach(({ builder }, index) => {
      const { array, cells } = columns[index];
      if (builder.kind === 'text') builder.putCoded(row, array.subarray(0, rows), cells);
      else builder.values.set(array.subarray(0, rows), row);
    });
  }

  recycle(columns: ReadAheadColumns): void {
    const arrays = columns.map(({ array }) => array);
    if (arrays.every(({ buffer }) => buffer instanceof SharedArrayBuffer)) this.spare.push(arrays);
  }
}

export function readAheadTargets({ targets, arrays, memoryLimit }: ReadAheadRequest): Target[] {
  const budget = new Budget(memoryLimit);
  return targets.map(({ column, path, notation = 'point', isDistinct }, index) => {
    const array = arrays[index];
    const builder =
      array instanceof Int32Array
        ? new TextBuilder(budget, array, isDistinct)
        : new NumberBuilder(budget, notation, array);
    return { column, path, builder };
  });
}

export function readAheadColumns(targets: readonly Target[]): ReadAheadColumns {
  return targets.map(({ builder }) =>
    builder.kind === 'text' ? { array: builder.codes, cells: builder.cells() } : { array: builder.values, cells: [] },
  );
}
