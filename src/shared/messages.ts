import type { Choices, Decision } from './choices';
import type { Problem } from './problem';
import type { FileState } from './state';
import type { Answer, Query, RowsCell, View } from './view';

/** What the panel shows. */
export interface PanelState extends Omit<FileState, 'view'>, Partial<View> {
  readonly path: string;
  readonly name: string;
  /** The title of the tab to start on. */
  readonly tab?: string;
}

export type ToPanel =
  /** The parts that have changed, and the names of those that are gone. */
  | { readonly type: 'state'; readonly changed: Partial<PanelState>; readonly gone: readonly string[] }
  | { readonly type: 'answer'; readonly id: number; readonly answer?: Answer; readonly problem?: Problem };

/** What the user did, where that changes what is remembered for the file. */
export type Intent =
  | { readonly type: 'choose'; readonly choices: Choices }
  | { readonly type: 'threshold'; readonly name: string; readonly value?: number }
  | { readonly type: 'goal'; readonly goal: string; readonly confidence?: number }
  | { readonly type: 'prevalence'; readonly share: number }
  | { readonly type: 'narrow'; readonly group?: Decision['narrow'] }
  | { readonly type: 'top'; readonly k: number }
  | { readonly type: 'model'; readonly name: string }
  | { readonly type: 'focus'; readonly label?: string }
  | { readonly type: 'drop-rival'; readonly key: string }
  | { readonly type: 'forget' };

export type PinRequest =
  { readonly name: string; readonly value: number } | { readonly goal: string; readonly confidence?: number };

export type FromPanel =
  | Intent
  | {
      readonly type:
        | 'ready'
        | 'retry'
        | 'cancel'
        | 'choose-labels'
        | 'choose-validation'
        | 'drop-validation'
        | 'add-file'
        | 'add-git-head'
        | 'add-git-ref'
        | 'export-report'
        | 'save-choices'
        | 'open-settings';
    }
  | { readonly type: 'pin'; readonly pin: PinRequest }
  | { readonly type: 'copy'; readonly text: string }
  | { readonly type: 'export-chart'; readonly base64: string }
  | { readonly type: 'export-rows'; readonly model: number; readonly cell: RowsCell }
  | { readonly type: 'ask'; readonly id: number; readonly query: Query }
  | { readonly type: 'reveal'; readonly line: number; readonly file?: string };
