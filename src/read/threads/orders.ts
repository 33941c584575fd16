import type { GroupOrder } from '../formats/parquet-scan';
import type { Span } from '../formats/pieces/checksum';
import type { LoosePiece, PieceOrder } from '../formats/pieces/piece';
import type { LooseColumns } from './loose';
import type { MergeOrder } from './merge';
import type { SortOrder } from './sort';

/** What a helper can be asked to do. */
export interface Orders {
  readonly piece: PieceOrder;
  readonly group: GroupOrder;
  readonly checksum: Span;
  readonly sort: SortOrder;
  readonly merge: MergeOrder;
}

export interface Replies {
  readonly piece: LoosePiece;
  readonly group: LooseColumns;
  readonly checksum: string;
  readonly sort: true;
  readonly merge: true;
}

export type Kind = keyof Orders;
export type ToHelper = { [K in Kind]: { readonly kind: K; readonly order: Orders[K] } }[Kind];
