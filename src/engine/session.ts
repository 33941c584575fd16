import { stepThreshold } from '../core/ranking';
import type { Decision } from '../shared/choices';
import type { Answer, Outcome, Query, RowsCell, View } from '../shared/view';
import type { Saving } from './config/write';
import { evaluate, type Request, type Watcher } from './evaluate';
import type { Evaluation } from './evaluation';
import { exportRows } from './export-rows';
import { previewOf } from './preview';
import { rowPage, rowSet } from './rows';

/** The most groups that the panel is sent. They are the worst ones. */
const MOST_SLICES = 5000;

/** What a worker does for one file. It keeps the last good evaluation until a newer one replaces it. */
export class Session {
  private current: Opened | undefined;

  async open(request: Request & { revision: string; plots: boolean }, watcher: Watcher): Promise<Outcome> {
    const attempt = await evaluate(request, watcher);
    const { joined, dependencies } = attempt;
    const preview =
      joined && request.plots
        ? previewOf(joined, 'evaluation' in attempt ? attempt.evaluation.dataset : undefined)
        : undefined;
    if ('failure' in attempt) return { failure: attempt.failure, preview, dependencies };

    const opened = new Opened(attempt.evaluation, request.revision);
    const { decision } = request;
    const view = request.plots ? await opened.view(decision, undefined) : {};
    const result = view.result ?? attempt.evaluation.result(decision);
    watcher.signal?.throwIfAborted();
    this.current = opened;
    return { view: { ...view, result }, preview, dependencies };
  }

  /** Leaves out what the caller, who holds the plots with the key `held`, has already. */
  view({ decision, held }: { decision: Decision; held: string | undefined }): Promise<Partial<View>> {
    return this.opened().view(decision, held);
  }

  async ask({ query, decision }: { query: Query; decision: Decision }): Promise<Answer> {
    const opened = this.opened();
    const shown = await opened.shown(decision);
    switch (query.kind) {
      case 'rows':
        return rowPage(shown, query, decision.focus);
      case 'step':
        return stepThreshold(shown.binaryOf(decision.focus).models[query.model].ranking, query.threshold, query.toward);
      case 'slices': {
        const slices = await opened.whole.slices(query.column, query.model, decision);
        return { slices: slices.slice(0, MOST_SLICES), total: slices.length };
      }
    }
  }

  async exportRows({
    model,
    cell,
    path,
    decision,
  }: {
    model: number;
    cell: RowsCell;
    path: string;
    decision: Decision;
  }): Promise<number> {
    const shown = await this.opened().shown(decision);
    return exportRows(shown.dataset, rowSet(shown, model, cell, decision.focus), path);
  }

  async save(saving: Saving): Promise<string> {
    return (await import('./config/write')).saveSettings(saving);
  }

  private opened(): Opened {
    if (!this.current) throw new Error('No file is open');
    return this.current;
  }
}

/** One revision, and the group of it to which the panel is narrowed. */
class Opened {
  private group: { readonly key: string; readonly evaluation: Promise<Evaluation | undefined> } | undefined;

  constructor(
    readonly whole: Evaluation,
    private readonly revision: string,
  ) {}

  /** A group that the file no longer has gives way to the whole file, and the view then says nothing of narrowing. */
  async shown(decision: Decision): Promise<Evaluation> {
    const { narrow } = decision;
    const key = JSON.stringify(narrow);
    if (this.group?.key !== key) {
      this.group = narrow && {
        key,
        evaluation: this.whole.group(narrow.column, narrow.value, decision).catch(() => undefined),
      };
    }
    return (await this.group?.evaluation) ?? this.whole;
  }

  async view(decision: Decision, held: string | undefined): Promise<Partial<View>> {
    const shown = await this.shown(decision);
    const narrowed =
      shown !== this.whole && decision.narrow ? { ...decision.narrow, of: this.whole.dataset.rows } : undefined;
    const key = JSON.stringify([this.revision, decision.focus, narrowed]);
    const focused = shown.focused(decision);
    if (held !== key)
      return { result: shown.result(decision), focused, narrowed, plots: shown.plots(key, decision.focus) };
    // A class's threshold changes nothing in a multiclass result, which may be large.
    return focused && shown.dataset.task.kind === 'multiclass'
      ? { focused }
      : { result: shown.result(decision), focused };
  }
}
