import type { Decision } from '../shared/choices';
import { pairingProblems } from '../shared/comparison';
import type { Against, Answer, RowsCell, View } from '../shared/view';
import type { SideDecisions } from './compare/contest';
import { Match } from './compare/match';
import type { Evaluation } from './evaluation';
import type { Rivals } from './rivals';
import { changedRows, rowSet, type RowSet } from './rows';

const MOST_MATCHES = 12;

/** One revision, with what the panel has had made from it: the group that it is narrowed to, and its comparisons. */
export class Opened {
  private group: { readonly key: string; readonly evaluation: Promise<Evaluation | undefined> } | undefined;
  /** The most recently used last. `rival` is the base's evaluation, where that is of another file. */
  private readonly matches = new Map<string, { rival: Evaluation | undefined; match: Promise<Match> }>();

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

  get stamp(): string {
    return this.whole.dataset.joined.predictions.revision.stamp;
  }

  /** A comparison, with what it had to leave out and what is amiss in its base. */
  async compare(rivals: Rivals, model: number, against: Against, decision: Decision): Promise<Answer<'compare'>> {
    const { match, decisions } = await this.match(rivals, model, against, decision);
    const comparison = await match.compare(decisions);
    const doubts = match
      .baseWarnings(decisions[0])
      .filter(({ code }) => code === 'inverted-scores' || code === 'guessed-columns');
    return { comparison, problems: [...pairingProblems(comparison), ...doubts] };
  }

  async rows(rivals: Rivals, model: number, cell: RowsCell, decision: Decision): Promise<RowSet> {
    const shown = await this.shown(decision);
    if (cell.of !== 'change') return rowSet(shown, model, cell, decision.focus);
    const { match, decisions } = await this.match(rivals, model, cell.against, decision);
    return changedRows(shown, model, match.changes(decisions), cell.change === 'fixed' ? 1 : -1, decision.focus);
  }

  /** A match would keep the columns of a rival that has been dropped or read again. */
  forgetFormer(rivals: Rivals): void {
    for (const [key, { rival }] of this.matches) if (rival && !rivals.holds(rival)) this.matches.delete(key);
  }

  private async match(
    rivals: Rivals,
    model: number,
    against: Against,
    decision: Decision,
  ): Promise<{ match: Match; decisions: SideDecisions }> {
    const evaluation = await this.shown(decision);
    const entrant = (index: number) => ({ name: evaluation.dataset.task.models[index].name, evaluation, model: index });
    const base =
      'model' in against
        ? { entrant: entrant(against.model), decision, revision: '' }
        : await rivals.enter(against.rival, this.whole, entrant(model).name, decision);
    const key = JSON.stringify([model, against, base.revision, decision.focus, decision.narrow]);
    const made = this.matches.get(key) ?? {
      rival: 'rival' in against ? base.entrant.evaluation : undefined,
      match: Match.of(base.entrant, entrant(model), { focus: decision.focus, id: evaluation.origin.id }),
    };
    this.matches.delete(key);
    this.matches.set(key, made);
    for (const oldest of [...this.matches.keys()].slice(0, -MOST_MATCHES)) this.matches.delete(oldest);
    return { match: await made.match, decisions: [base.decision, decision] };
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
