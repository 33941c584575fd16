import { curveCounts } from '../../core/sampled-curve';
import type { SortedScores } from '../../core/sorted-scores';
import type { Problem } from '../../shared/problem';
import type { PerClassResult, Slice, TaskResult } from '../../shared/result';
import { MAX_CURVES, type ClassCurve, type Plots } from '../../shared/view';
import type { BinaryData } from '../binary/data';
import { BinaryEvaluation } from '../binary/evaluation';
import type { ResolvedOptions } from '../resolved-options';
import type { Slicing } from '../slices';
import type { Description, Evaluation, MatrixRows, ModelPair, Pair, ResultContext, RowSet } from '../task';

/** The columns of a task with several classes. */
export interface PerClassData {
  readonly classes: readonly string[];
  readonly models: readonly { readonly name: string; readonly hasScores: boolean }[];
  /** One class against the rest, with the models in the same order. Its arrays are made anew on each call. */
  binary(index: number): BinaryData;
}

/** What multiclass and multilabel evaluations share: each class can be opened as a binary problem. */
export abstract class PerClassEvaluation<Data extends PerClassData> implements Evaluation {
  /** By model. Empty where there are too many classes to draw. */
  protected readonly curves: ClassCurve[][];
  /** Only the class last opened is kept, so that memory does not grow with the number of classes. */
  private opened: BinaryEvaluation | undefined;

  protected constructor(
    protected readonly data: Data,
    protected readonly context: ResultContext,
  ) {
    this.curves = data.models.map(() => []);
  }

  abstract result(options: ResolvedOptions): TaskResult<PerClassResult<'multiclass'> | PerClassResult<'multilabel'>>;
  abstract describe(options: ResolvedOptions): Description;
  abstract slices(slicing: Slicing, model: number, options: ResolvedOptions): Slice[];
  abstract rows(model: number, cell: MatrixRows, options: ResolvedOptions): RowSet;
  abstract pairWith(base: Evaluation, models: Pair<number>): ModelPair;

  warnings(options: ResolvedOptions): Problem[] {
    return this.result(options).problems.filter(({ severity }) => severity === 'warning');
  }

  plots(): Pick<Plots, 'classCurves'> {
    return { classCurves: this.curves };
  }

  openClass(label: string): BinaryEvaluation | undefined {
    const index = this.data.classes.indexOf(label);
    return index < 0 ? undefined : this.classAt(index);
  }

  sortedScores(): undefined {
    return undefined;
  }

  protected classAt(index: number): BinaryEvaluation {
    const label = this.data.classes[index];
    if (this.opened?.label !== label) this.opened = new BinaryEvaluation(this.data.binary(index), this.context, label);
    return this.opened;
  }

  protected keepCurve(model: number, label: string, sorted: SortedScores): void {
    if (this.data.classes.length > MAX_CURVES) return;
    this.curves[model].push({ label, ...curveCounts(sorted, 100) });
  }
}
