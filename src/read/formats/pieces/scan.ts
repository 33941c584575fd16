import type { Source } from '../../bytes/source';
import type { Job, Sharing } from '../../job';
import { reserveRows, type Target } from '../../table';
import type { Crew } from '../../threads/crew';
import { Gatherer } from '../../threads/loose';
import type { LineSyntax, Position } from '../lines';
import type { Scanned } from '../scan-lines';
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

/**
 * One scan of a large plain text, in pieces of a fixed size. Any thread may read a piece ahead of its turn, guessing
 * where its first record starts. The piece counts only if the one before it ends exactly there, and is read again if
 * not, so the columns are those of one pass from the top.
 */
export class PieceScan {
  private readonly pieces: Piece[] = [];
  private readonly gatherer: Gatherer;
  private readonly count: number;
  private row: number;
  private position: Position;

  constructor(
    private readonly text: Text,
    private readonly targets: readonly Target[],
    private readonly job: Job,
    private readonly sharing: Sharing,
    private readonly firstRow: number,
  ) {
    this.count = Math.max(1, Math.ceil((text.source.size - text.body.offset) / sharing.pieceBytes));
    this.gatherer = new Gatherer(targets, Math.ceil((1.25 * text.expectedRows) / this.count) + 16, job.budget);
    this.row = firstRow;
    this.position = text.body;
  }

  async run(): Promise<Scanned> {
    const { text, targets, firstRow, pieces } = this;
    reserveRows(targets, firstRow + text.expectedRows);
    await this.readAll(this.gatherer.team(this.sharing.crew, this.count / PIECES_PER_HELPER));

    let rows = 0;
    const checkpoints = pieces.flatMap((piece) => {
      const above = rows;
      rows += piece.rows;
      return piece.checkpoints.map((checkpoint) => ({ ...checkpoint, row: above + checkpoint.row }));
    });
    return { rows, checkpoints };
  }

  private async readAll(crew: Crew): Promise<void> {
    const order = (index: number) => this.orderFor(index);
    // A problem in a piece read out of turn may come from a wrong guess, and has no line number yet.
    const doHere = (index: number, isDue: boolean): Promise<Piece | LoosePiece | undefined> =>
      isDue ? this.readDue() : readLoosePiece(order(index), this.text.syntax).catch(() => undefined);
    for await (const read of crew.inOrder({ kind: 'piece', count: this.count, order, doHere })) {
      const piece = (read && 'columns' in read ? this.fit(read) : read) ?? (await this.readDue());
      this.pieces.push(piece);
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
    if (fits) this.gatherer.put(this.row, columns, piece.rows);
    this.gatherer.takeBack(columns);
    if (!fits) return undefined;
    const lines = this.position.line - piece.start.line;
    const moved = <T extends Position>(place: T): T => ({ ...place, line: place.line + lines });
    return { ...piece, start: this.position, end: moved(piece.end), checkpoints: piece.checkpoints.map(moved) };
  }

  private orderFor(index: number): PieceOrder {
    const { recipe, body } = this.text;
    return { ...this.gatherer.order(), range: this.rangeOf(index), recipe, body: body.offset };
  }

  private rangeOf(index: number): Range {
    const { path, size } = this.text.source;
    const { pieceBytes } = this.sharing;
    const from = this.text.body.offset + index * pieceBytes;
    const to = index === this.count - 1 ? Infinity : from + pieceBytes;
    return { path, size, from, to };
  }
}
