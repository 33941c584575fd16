import type { GroupOrder } from '../formats/parquet-scan';
import type { LoosePiece, PieceOrder } from '../formats/pieces/piece';
import type { LooseColumns } from './loose';
import type { SortOrder } from './sort';

/** What a helper can be asked to do. */
export interface Orders {
  readonly piece: PieceOrder;
  readonly group: GroupOrder;
  readonly sort: SortOrder;
}

export interface Replies {
  readonly piece: LoosePiece;
  readonly group: LooseColumns;
  readonly sort: true;
}

export type Kind = keyof Orders;
export type ToHelper = { [K in Kind]: { readonly kind: K; readonly order: Orders[K] } }[Kind];
