import { stepThreshold } from '../core/ranking';
import { DEFAULT_MEMORY } from '../read/job';
import type { Decision } from '../shared/choices';
import { Refusal } from '../shared/problem';
import { modelIndex } from '../shared/result';
import { PREVIOUS_SAVE, type Standing } from '../shared/rivals';
import type { Answer, Outcome, Query, RowsCell, View } from '../shared/view';
import type { Saving } from './config/write';
import { evaluate, type Request, type Watcher } from './evaluate';
import { exportRows } from './export-rows';
import { Opened } from './opened';
import { previewOf } from './preview';
import { reportHtml, type ReportRequest } from './report';
import { Rivals, type RivalFile } from './rivals';
import { rowPage } from './rows';

/** The most groups that the panel is sent. They are the worst ones. */
const MOST_SLICES = 5000;

interface StandingRequest extends Request {
  readonly plots: boolean;
  readonly files: readonly RivalFile[];
  readonly model: string;
  readonly stamp: string;
  /** Whether to compare with the previous save too. */
  readonly verdict: boolean;
}

interface ExportRequest {
  readonly model: number;
  readonly cell: RowsCell;
  readonly path: string;
  readonly decision: Decision;
}

/** What a worker does for one file. It keeps the last good evaluation until a newer one replaces it. */
export class Session {
  private current: Opened | undefined;
  private readonly rivals = new Rivals();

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
    return {
      view: { ...view, result, stamp: opened.stamp, bytes: this.bytes() },
      preview,
      dependencies,
    };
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
        return rowPage(shown.dataset, await opened.rows(this.rivals, query.model, query.cell, decision), query.page);
      case 'compare':
        return opened.compare(this.rivals, query.model, query.against, decision);
      case 'step':
        return stepThreshold(shown.binaryOf(decision.focus).models[query.model].ranking, query.threshold, query.toward);
      case 'slices': {
        const slices = await opened.whole.slices(query.column, query.model, decision);
        return { slices: slices.slice(0, MOST_SLICES), total: slices.length };
      }
    }
  }

  async exportRows({ model, cell, path, decision }: ExportRequest): Promise<number> {
    const opened = this.opened();
    return exportRows(opened.whole.dataset, await opened.rows(this.rivals, model, cell, decision), path);
  }

  /** A worker that files share may hold another file by now, and then reads this one again. */
  async standing({
    files,
    model,
    stamp,
    verdict,
    ...request
  }: StandingRequest): Promise<Omit<Standing, 'stamp'> & Pick<View, 'bytes'>> {
    if (!request.plots) await this.open({ ...request, revision: '' }, {});
    const opened = this.opened();
    if (opened.stamp !== stamp) throw new Refusal('changing', 'The file has changed since.');
    const { decision, memoryLimit = DEFAULT_MEMORY } = request;
    await this.rivals.update(files, request, opened.whole, Math.max(0, memoryLimit - opened.whole.bytes));
    opened.forgetFormer(this.rivals);
    const rivals = await this.rivals.views(opened.whole, decision, model, request.plots);
    const index = modelIndex(opened.whole.dataset.task, model);
    const answer = verdict
      ? await opened.compare(this.rivals, index, { rival: PREVIOUS_SAVE }, decision).catch(() => undefined)
      : undefined;
    return { rivals, sinceLastSave: answer?.comparison, bytes: this.bytes() };
  }

  report(request: ReportRequest): Promise<string> {
    return reportHtml(this.opened(), this.rivals, request);
  }

  async save(saving: Saving): Promise<string> {
    return (await import('./config/write')).saveSettings(saving);
  }

  private bytes(): number {
    return this.opened().whole.bytes + this.rivals.bytes;
  }

  private opened(): Opened {
    if (!this.current) throw new Error('No file is open');
    return this.current;
  }
}
