import { stepThreshold } from '../core/ranking';
import type { Decision } from '../shared/choices';
import type { Answer, Outcome, Query, View } from '../shared/view';
import type { Saving } from './config/write';
import { evaluate, type Request, type Watcher } from './evaluate';
import type { Evaluation } from './evaluation';
import { previewOf } from './preview';
import { rowPage } from './rows';

/** Which plots the caller has already; `'none'` where it wants none. */
export type PlotsHeld = string | undefined;

/** What a worker does for one file. It keeps the last good evaluation until a newer one replaces it. */
export class Session {
  private current: { readonly evaluation: Evaluation; readonly revision: string } | undefined;

  async open(request: Request & { revision: string; plots: boolean }, watcher: Watcher): Promise<Outcome> {
    const attempt = await evaluate(request, watcher);
    const { joined, dependencies } = attempt;
    const preview = joined && request.plots ? previewOf(joined) : undefined;
    if ('failure' in attempt) return { failure: attempt.failure, preview, dependencies };
    watcher.signal?.throwIfAborted();
    this.current = { evaluation: attempt.evaluation, revision: request.revision };
    return {
      view: this.view({ decision: request.decision, held: request.plots ? undefined : 'none' }),
      preview,
      dependencies,
    };
  }

  view({ decision, held }: { decision: Decision; held: PlotsHeld }): View {
    const { evaluation, revision } = this.opened();
    const key = JSON.stringify([revision, decision.focus]);
    const plots = held === key || held === 'none' ? undefined : evaluation.plots(key, decision.focus);
    return { result: evaluation.result(decision), focused: evaluation.focused(decision), plots };
  }

  async ask({ query, decision }: { query: Query; decision: Decision }): Promise<Answer> {
    const { evaluation } = this.opened();
    switch (query.kind) {
      case 'rows':
        return rowPage(evaluation, query, decision.focus);
      case 'step':
        return stepThreshold(evaluation.binaryOf(decision.focus).rankings[query.model], query.threshold, query.toward);
    }
  }

  async save(saving: Saving): Promise<string> {
    return (await import('./config/write')).saveSettings(saving);
  }

  private opened() {
    if (!this.current) throw new Error('No file is open');
    return this.current;
  }
}
