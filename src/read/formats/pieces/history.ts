import type { ColumnBuilder } from '../../builders';
import type { Piece } from './piece';

/** A finished scan of a large text file. It shares its columns with the evaluation that was made from them. */
export interface PastScan {
  readonly firstRow: number;
  readonly builders: readonly ColumnBuilder[];
  /** `levels` holds how many levels each column had once the piece was read. */
  readonly pieces: readonly (Piece & { readonly levels: readonly number[] })[];
}

/** The scans of one evaluation, and those of the one before, from which a file that grew need not be parsed again. */
export class ScanHistory {
  readonly scans = new Map<string, PastScan>();

  constructor(public earlier: ReadonlyMap<string, PastScan> = new Map()) {}

  /** Whatever still refers to this history then no longer keeps the earlier columns in memory. */
  forgetEarlier(): void {
    this.earlier = new Map();
  }
}
