import type { Source } from '../../bytes/source';
import type { Job, Sharing } from '../../job';
import { reserveRows, type Target } from '../../table';
import { Crew } from '../../threads/crew';
import type { LineSyntax, Position } from '../lines';
import type { Scanned } from '../scan-lines';
import { checksumOf } from './checksum';
import type { PastScan } from './history';
import { readLoosePiece, readPiece, type LoosePiece, type Piece, type PieceOrder, type Range } from './piece';
import type { Recipe } from './recipe';

export interface Text {
  readonly source: Source;
  readonly syntax: LineSyntax;
  readonly recipe: Recipe;
  readonly body: Position;
  readonly expectedRows: number;
}

/** Starting a helper pays from about this many pieces for it. */
const PIECES_PER_HELPER = 6;
/** With more columns than this, sending a piece costs as much as reading it. */
const MOST_SHARED_COLUMNS = 1000;

/**
 * One scan of a large plain text, in pieces of a fixed size. Any thread may read a piece ahead of its turn, guessing
 * where its first record starts. The piece counts only if the one before it ends exactly there, and is read again if
 * not, so the columns are those of one pass from the top.
 */
export class PieceScan {
  private readonly pieces: PastScan['pieces'][number][] = [];
  private readonly spare: PieceOrder['arrays'][] = [];
  private readonly wanted: PieceOrder['targets'];
  private readonly count: number;
  private readonly rowsPerPiece: number;
  private row: number;
  private position: Position;

  constructor(
    private readonly text: Text,
    private readonly targets: readonly Target[],
    private readonly job: Job,
    private readonly sharing: Sharing,
    private readonly firstRow: number,
  ) {
    this.wanted = targets.map(({ column, path, builder }) => ({
      column,
      path,
      notation: builder.kind === 'number' ? builder.notation : undefined,
    }));
    this.count = Math.max(1, Math.ceil((text.source.size - text.body.offset) / sharing.pieceBytes));
    this.rowsPerPiece = Math.ceil((1.25 * text.expectedRows) / this.count) + 16;
    this.row = firstRow;
    this.position = text.body;
  }

  async run(): Promise<Scanned> {
    const { text, targets, firstRow, pieces } = this;
    const { history, crew, pieceBytes } = this.sharing;
    reserveRows(targets, firstRow + text.expectedRows);
    const helpers = targets.length > MOST_SHARED_COLUMNS ? 0 : this.affordableHelpers();
    const team = helpers > 0 && crew.hire(helpers) > 0 ? crew : new Crew(1);

    const key = JSON.stringify([text.source.path, text.recipe, text.body, this.wanted, pieceBytes]);
    const past = history?.earlier.get(key);
    if (past) this.takeOver(past, await this.unchangedPieces(past, team));
    await this.readRest(team);
    history?.scans.set(key, { firstRow, builders: targets.map(({ builder }) => builder), pieces });

    let rows = 0;
    const checkpoints = pieces.flatMap((piece) => {
      const above = rows;
      rows += piece.rows;
      return piece.checkpoints.map((checkpoint) => ({ ...checkpoint, row: above + checkpoint.row }));
    });
    return { rows, checkpoints };
  }

  /** Pieces that wait for their turn take memory too, though only while the scan lasts. */
  private affordableHelpers(): number {
    const bytes = this.rowsPerPiece * this.targets.reduce((sum, { builder }) => sum + builder.bytesPerRow, 0);
    const affordable = this.job.budget.free / (Crew.backlog(1) * bytes);
    return Math.floor(Math.min(this.count / PIECES_PER_HELPER, affordable));
  }

  /** How many pieces from the top still have the bytes that they were read from. */
  private async unchangedPieces({ pieces }: PastScan, crew: Crew): Promise<number> {
    const seen: NonNullable<Piece['seen']>[] = [];
    for (const piece of pieces) {
      if (!piece.seen || piece.seen.span.to >= this.text.source.size) break;
      seen.push(piece.seen);
    }
    const order = (index: number) => seen[index].span;
    const doHere = (index: number) => checksumOf(order(index));
    let same = 0;
    for await (const checksum of crew.inOrder({ kind: 'checksum', count: seen.length, order, doHere })) {
      if ((checksum ?? (await doHere(same))) !== seen[same].checksum) break;
      this.job.progress(++same / this.count);
    }
    return same;
  }

  /** Copies, so that the evaluation that owns the past columns stays as it is. */
  private takeOver(past: PastScan, count: number): void {
    if (count === 0) return;
    for (const piece of past.pieces.slice(0, count)) this.pieces.push(piece);
    const rows = this.pieces.reduce((sum, piece) => sum + piece.rows, 0);
    const { levels, end } = past.pieces[count - 1];
    const columns = past.builders.map((builder, index) =>
      builder.kind === 'text'
        ? { array: builder.codes.subarray(past.firstRow), cells: builder.cells().slice(0, levels[index] - 1) }
        : { array: builder.values.subarray(past.firstRow), cells: [] },
    );
    this.append(columns, rows);
    this.row += rows;
    this.position = end;
  }

  private async readRest(crew: Crew): Promise<void> {
    const first = this.pieces.length;
    const order = (index: number) => this.orderFor(first + index);
    // A problem in a piece read out of turn may come from a wrong guess, and has no line number yet.
    const doHere = (index: number, isDue: boolean): Promise<Piece | LoosePiece | undefined> =>
      isDue ? this.readDue() : readLoosePiece(order(index), this.text.syntax).catch(() => undefined);
    for await (const read of crew.inOrder({ kind: 'piece', count: this.count - first, order, doHere })) {
      const piece = (read && 'columns' in read ? this.fit(read) : read) ?? (await this.readDue());
      const levels = this.targets.map(({ builder }) => (builder.kind === 'text' ? builder.levels.length : 0));
      this.pieces.push({ ...piece, levels });
      this.row += piece.rows;
      this.position = piece.end;
      this.job.progress(this.pieces.length / this.count);
    }
  }

  private readDue(): Promise<Piece> {
    const { text, row } = this;
    const limit = Math.max(row, this.firstRow + text.expectedRows);
    return readPiece(this.rangeOf(this.pieces.length), text.syntax, this.position, this.targets, { row, limit });
  }

  /** Puts a loose piece below the rows so far; `undefined` if it does not start where they end. */
  private fit({ columns, ...piece }: LoosePiece): Piece | undefined {
    const fits = piece.start.offset === this.position.offset;
    if (fits) this.append(columns, piece.rows);
    const arrays = columns.map(({ array }) => array);
    if (arrays.every(({ buffer }) => buffer instanceof SharedArrayBuffer)) this.spare.push(arrays);
    if (!fits) return undefined;
    const lines = this.position.line - piece.start.line;
    const moved = <T extends Position>(place: T): T => ({ ...place, line: place.line + lines });
    return { ...piece, start: this.position, end: moved(piece.end), checkpoints: piece.checkpoints.map(moved) };
  }

  private append(columns: LoosePiece['columns'], rows: number): void {
    reserveRows(this.targets, this.row + rows);
    this.targets.forEach(({ builder }, index) => {
      const { array, cells } = columns[index];
      if (builder.kind === 'text') builder.putCoded(this.row, array.subarray(0, rows), cells);
      else builder.values.set(array.subarray(0, rows), this.row);
    });
  }

  private orderFor(index: number): PieceOrder {
    const arrays =
      this.spare.pop() ??
      this.targets.map(({ builder }) => {
        const buffer = new SharedArrayBuffer(this.rowsPerPiece * builder.bytesPerRow);
        return builder.kind === 'text' ? new Int32Array(buffer) : new Float64Array(buffer);
      });
    const { recipe, body } = this.text;
    const memoryLimit = this.job.budget.free;
    return { range: this.rangeOf(index), recipe, body: body.offset, targets: this.wanted, arrays, memoryLimit };
  }

  private rangeOf(index: number): Range {
    const { path, size } = this.text.source;
    const { pieceBytes, history } = this.sharing;
    const from = this.text.body.offset + index * pieceBytes;
    const to = index === this.count - 1 ? Infinity : from + pieceBytes;
    return { path, size, from, to, wantsChecksum: history !== undefined };
  }
}
