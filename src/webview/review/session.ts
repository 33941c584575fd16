import type { Reviewing } from '../../shared/corrections';
import { problemOf, type Problem } from '../../shared/problem';
import type { RowList } from '../../shared/queries';
import type { RowPage } from '../../shared/rows';
import type { Host } from '../host';
import { afterDecision, identityOf, isDecided, subjectOf, undoOf, type Decision } from './decisions';
import { ListReader } from './list-reader';
import { QueuedRow } from './queued-row';
import type { DecisionWriter } from './writer';

export interface TitledList extends RowList {
  readonly title: string;
}

/** How many undecided rows are listed ahead of the one on show, and how many have their texts and their media loaded. */
const AHEAD = { rows: 50, details: 20, media: 3 };

/** One review: a queue of rows, the place in it, and the steps to undo. No key press waits for the engine. */
export class ReviewSession {
  reviewing: Reviewing | undefined;
  /** Why no more rows could be listed. */
  problem: Problem | undefined;
  /** By list, its length when it was first read. */
  readonly totals = new Map<number, number>();
  readonly steps: { readonly row: QueuedRow; readonly undo: Decision }[] = [];
  private rows: QueuedRow[] = [];
  private place = 0;
  /** The furthest place that has been on show. The rows up to it never change. */
  private furthest = 0;
  private source: { readonly list: number; readonly reader: ListReader };
  private fileVersion = 0;
  private activity: 'idle' | 'listing' | 'ended' = 'idle';

  constructor(
    readonly lists: readonly TitledList[],
    first: number,
    private readonly ask: Host['ask'],
    private readonly writer: DecisionWriter,
    private readonly onChange: () => void,
  ) {
    this.source = this.sourceOf(first);
  }

  get current(): QueuedRow | undefined {
    return this.rows.at(this.place);
  }

  get list(): number {
    return this.current?.origin.list ?? this.source.list;
  }

  get isFinished(): boolean {
    return !this.current && this.source.reader.isDone;
  }

  get canGoBack(): boolean {
    return this.place > 0;
  }

  decide(decision: Decision, then: 'move on' | 'stay' = 'move on'): void {
    const row = this.current;
    if (!row) return;
    this.steps.push({ row, undo: undoOf(row.review, decision) });
    this.apply(row, decision);
    this.goTo(then === 'stay' ? this.place : this.undecidedFrom(this.place + 1));
  }

  undo(): void {
    const step = this.steps.pop();
    if (!step) return;
    this.apply(step.row, step.undo);
    this.goTo(this.rows.indexOf(step.row));
  }

  /** Unlike a decision, it also stops at rows that are decided. */
  move(by: 1 | -1): void {
    this.goTo(Math.max(0, Math.min(this.rows.length, this.place + by)));
  }

  switchTo(list: number): void {
    const last = this.rows.at(this.furthest);
    this.rows = this.rows.slice(0, this.furthest + Number(this.steps.some(({ row }) => row === last)));
    this.source = this.sourceOf(list);
    this.goTo(this.rows.length);
  }

  /** After a rewrite of the file, the row on show stays, and those ahead of it are listed again. */
  refresh(): void {
    this.fileVersion++;
    this.source = this.sourceOf(this.list);
    this.rows = this.rows.slice(0, this.furthest + 1);
    void this.listAhead();
  }

  async listAhead(): Promise<void> {
    if (this.activity !== 'idle') return;
    this.activity = 'listing';
    this.problem = undefined;
    try {
      while (this.needsRows()) await this.listPage();
    } catch (error) {
      this.problem = problemOf(error);
      this.onChange();
    }
    if (!this.hasEnded()) this.activity = 'idle';
  }

  end(): void {
    this.activity = 'ended';
  }

  private hasEnded(): boolean {
    return this.activity === 'ended' || (this.reviewing !== undefined && 'whyNot' in this.reviewing);
  }

  private needsRows(): boolean {
    return !this.hasEnded() && !this.source.reader.isDone && this.undecidedAhead().length < AHEAD.rows;
  }

  private async listPage(): Promise<void> {
    const { source } = this;
    const known = new Set(this.rows.map(({ review }) => identityOf(review)));
    const page = await source.reader.next((review) => !known.has(identityOf(review)));
    if (source !== this.source) return;
    const wasWaiting = !this.current;
    this.append(page, source.list);
    // A sample is reviewed only on request.
    const following = this.lists.at(source.list + 1);
    if (source.reader.isDone && following && following.cell.of !== 'sample')
      this.source = this.sourceOf(source.list + 1);
    this.goTo(wasWaiting ? this.undecidedFrom(this.place) : this.place);
  }

  private append(page: RowPage, list: number): void {
    const { ask, fileVersion } = this;
    const origin = {
      ask,
      model: this.lists[list].model,
      list,
      page,
      isCurrent: () => fileVersion === this.fileVersion,
    };
    const listed = new Set(this.rows.map(({ review }) => identityOf(review)));
    this.reviewing = page.reviewing ?? this.reviewing;
    if (!this.totals.has(list)) this.totals.set(list, page.total);
    for (const row of page.rows) {
      if (!row.review || listed.has(identityOf(row.review))) continue;
      listed.add(identityOf(row.review));
      this.rows.push(new QueuedRow(row, this.writer.current(row.review), origin));
    }
  }

  private sourceOf(list: number) {
    const { model, cell, find } = this.lists[list];
    return { list, reader: new ListReader(this.ask, { model, cell, find }) };
  }

  private apply(row: QueuedRow, decision: Decision): void {
    row.review = afterDecision(row.review, decision);
    this.writer.add({ ...subjectOf(row.review), ...decision });
  }

  private undecidedFrom(start: number): number {
    const found = this.rows.findIndex(({ review }, place) => place >= start && !isDecided(review));
    return found < 0 ? this.rows.length : found;
  }

  private undecidedAhead(): QueuedRow[] {
    return this.rows.slice(this.place + 1).filter(({ review }) => !isDecided(review));
  }

  private goTo(place: number): void {
    this.place = place;
    this.furthest = Math.max(this.furthest, place);
    this.onChange();
    const next = [...this.rows.slice(place, place + 1), ...this.undecidedAhead()];
    for (const row of next.slice(0, AHEAD.details)) void row.loadDetails(() => row === this.current && this.onChange());
    for (const row of next.slice(0, AHEAD.media)) row.prefetchMedia();
    for (const row of this.rows.slice(0, Math.max(0, place - AHEAD.media))) row.freeMedia();
    void this.listAhead();
  }
}
