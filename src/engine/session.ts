import { stepThreshold } from '../core/ranking';
import type { Decision } from '../shared/choices';
import type { Answer, Outcome, Query, View } from '../shared/view';
import type { Saving } from './config/write';
import { evaluate, type Request, type Watcher } from './evaluate';
import type { Evaluation } from './evaluation';
import { previewOf } from './preview';
import { rowPage } from './rows';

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
    const { decision } = request;
    const view = request.plots ? this.view({ decision, held: undefined }) : {};
    return { view: { ...view, result: view.result ?? attempt.evaluation.result(decision) }, preview, dependencies };
  }

  /** Leaves out what the caller, who holds the plots with the key `held`, has already. */
  view({ decision, held }: { decision: Decision; held: string | undefined }): Partial<View> {
    const { evaluation, revision } = this.opened();
    const key = JSON.stringify([revision, decision.focus]);
    const focused = evaluation.focused(decision);
    if (held !== key)
      return { result: evaluation.result(decision), focused, plots: evaluation.plots(key, decision.focus) };
    // A class's threshold changes nothing in a multiclass result, which may be large.
    return focused && evaluation.dataset.task.kind === 'multiclass'
      ? { focused }
      : { result: evaluation.result(decision), focused };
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
