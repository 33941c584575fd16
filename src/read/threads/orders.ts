import type { Span } from '../formats/pieces/checksum';
import type { LoosePiece, PieceOrder } from '../formats/pieces/piece';
import type { SortOrder } from './sort';

/** What a helper can be asked to do. */
export interface Orders {
  readonly piece: PieceOrder;
  readonly checksum: Span;
  readonly sort: SortOrder;
}

export interface Replies {
  readonly piece: LoosePiece;
  readonly checksum: string;
  readonly sort: true;
}

export type Kind = keyof Orders;
export type ToHelper = { [K in Kind]: { readonly kind: K; readonly order: Orders[K] } }[Kind];
