import { averagesOf } from '../../core/averages';
import { cellsOf, type Cell, type Steps } from '../../core/bootstrap';
import { difference, fBeta } from '../../core/counts';
import { effectiveSize } from '../../core/intervals';
import { bootstrapMacroInterval, FALSE_ALARM, FOUND, MISSED, type Effects } from '../../core/paired-classes';
import { levelOf } from '../../core/ranking';
import type { MultilabelTask } from '../../read/task/task';
import { verdictOf } from '../../shared/comparison';
import { LABELS_THRESHOLD } from '../ranked-model';
import { mergeClasses, type ClassesTask } from './agreement';
import { rowWeights, type Contest, type Entrant, type Measures, type SideDecisions } from './contest';

/** Models with several classes or labels, which compare by macro F1. */
export class ClassesContest implements Contest {
  private readonly merged: ReturnType<typeof mergeClasses>;

  constructor(
    private readonly entrants: readonly Entrant[],
    private readonly tasks: readonly ClassesTask[],
    private readonly partners: Int32Array,
  ) {
    this.merged = mergeClasses(tasks);
  }

  changes(decisions: SideDecisions): Int8Array {
    const [base, candidate] = this.effects(decisions);
    const isRight = (effects: readonly number[]) => Number(effects.every((effect) => effect % 3 === FOUND));
    return Int8Array.from(this.partners, (partner, row) =>
      partner < 0 ? 0 : isRight(candidate(row)) - isRight(base(partner)),
    );
  }

  *measure(decisions: SideDecisions): Steps<Measures> {
    const { partners, merged } = this;
    const [ofBase, ofCandidate] = this.effects(decisions);
    const keyed = cellsOf(
      partners.length,
      (row) => (partners[row] < 0 ? undefined : `${ofBase(partners[row]).join()};${ofCandidate(row).join()}`),
      rowWeights(this.entrants[1].evaluation.dataset.weighting),
    );
    const cells = keyed.map(([key, cell]): [Effects, Cell] => {
      const [base, candidate] = key.split(';').map((list) => (list === '' ? [] : list.split(',').map(Number)));
      return [[base, candidate], cell];
    });
    const over = this.tasks[0].kind === 'multilabel' ? 'all' : 'present';
    const [base, candidate] = [0, 1].map((side) => {
      const counts = merged.classes.map(() => ({ tp: 0, fp: 0, fn: 0 }));
      for (const [effects, { weight }] of cells)
        for (const effect of effects[side]) counts[Math.floor(effect / 3)][CELLS[effect % 3]] += weight;
      const f1 = counts.map((own) => fBeta(own, 1));
      return { f1, macro: averagesOf(counts.filter((_, index) => over === 'all' || f1[index] !== null)).macro.f1 };
    });

    const interval = yield* bootstrapMacroInterval(cells, merged.classes.length, over);
    const total = (part: keyof Cell) => cells.reduce((sum, [, cell]) => sum + cell[part], 0);
    return {
      ...verdictOf(interval, effectiveSize(total('weight'), total('squares'))),
      basis: 'f1',
      shape: 'classes',
      dominance: null,
      leads: [],
      delong: null,
      delta: { f1: difference(base.macro, candidate.macro), averagePrecision: null, rocAuc: null },
      intervals: { f1: interval, averagePrecision: null },
      classes: merged.classes.map((label, i) => ({
        label,
        base: base.f1[i],
        candidate: candidate.f1[i],
        delta: (candidate.f1[i] ?? 0) - (base.f1[i] ?? 0),
      })),
    };
  }

  /** For each side, what a row of its own file does to the classes' counts. */
  private effects(decisions: SideDecisions): ((row: number) => readonly number[])[] {
    return this.entrants.map(({ evaluation, model }, side) => {
      const task = this.tasks[side];
      const places = this.merged.places[side];
      if (task.kind === 'multiclass') {
        const { predicted } = task.models[model];
        return (row) => {
          const [actual, answered] = [3 * places[task.truth[row]], 3 * places[predicted[row]]];
          return actual === answered ? [actual + FOUND] : [actual + MISSED, answered + FALSE_ALARM];
        };
      }
      const result = evaluation.result(decisions[side]);
      const byRow = new Map<number, number[]>();
      if (result.task !== 'binary')
        result.models[model].classes.forEach(({ threshold }, label) =>
          addLabel(byRow, task, label, model, threshold, 3 * places[label]),
        );
      return (row) => byRow.get(row) ?? [];
    });
  }
}

const CELLS = ['tp', 'fp', 'fn'] as const;

function addLabel(
  byRow: Map<number, number[]>,
  task: MultilabelTask,
  label: number,
  model: number,
  threshold: number | null | undefined,
  start: number,
): void {
  const { truth, models } = task.binary(label);
  const { scores } = models[model];
  const level = levelOf(scores, threshold ?? LABELS_THRESHOLD);
  for (let row = 0; row < truth.length; row++) {
    const flagged = scores.sign * scores.values[row] >= level;
    if (!flagged && truth[row] !== 1) continue;
    const effects = byRow.get(row) ?? [];
    effects.push(start + (!flagged ? MISSED : truth[row] === 1 ? FOUND : FALSE_ALARM));
    byRow.set(row, effects);
  }
}
