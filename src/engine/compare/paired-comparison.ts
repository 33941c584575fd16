import { setImmediate } from 'node:timers/promises';
import { testAtGoal } from '../../core/compare/at-goal';
import { mcnemarP } from '../../core/compare/binary';
import type { YieldingWork } from '../../core/compare/bootstrap';
import type { ModelAtGoal } from '../../core/compare/goal-scores';
import { growthNeeded } from '../../core/compare/rows-needed';
import type { RowRatio } from '../../core/compare/sign-flip';
import { rowsAt } from '../../dataset/dataset';
import { countGroups } from '../../dataset/grouping';
import { isSameClass } from '../../infer/vocabulary';
import type { Comparison } from '../../shared/comparison';
import type { MetricDifference } from '../../shared/leaderboard';
import type { MetricKey } from '../../shared/metrics';
import type { EvaluateOptions } from '../../shared/options';
import { lacksItsBand } from '../../shared/policy-rules';
import { InputError, problem, type Problem, type ProblemCode } from '../../shared/problem';
import { quote } from '../../shared/text';
import type { ResolvedOptions } from '../../tasks/resolved-options';
import type { Evaluation, ModelPair, Pair, PairedMeasures, PairedTest } from '../../tasks/task';
import type { EvaluatedFile } from '../evaluated-file';
import { alignRows, type Alignment } from './alignment';
import { compareUnpaired } from './unpaired-comparison';

/** One side of a comparison. */
export interface ComparedModel {
  readonly name: string;
  readonly file: EvaluatedFile;
  readonly model: number;
}

/** One of a file's own models, under its own name. */
export function modelOf(file: EvaluatedFile, model: number): ComparedModel {
  return { name: file.predictions.models[model].name, file, model };
}

/** The name of a side's model, if its file has more than one. */
export function modelAmongSeveral({ file: { predictions }, model }: ComparedModel): string | undefined {
  return predictions.models.length > 1 ? predictions.models[model].name : undefined;
}

/** A base and a candidate with their rows paired, ready to be compared at any thresholds. */
export class PairedComparison {
  private constructor(
    private readonly sides: Pair<ComparedModel>,
    private readonly evaluations: Pair<Evaluation>,
    private readonly models: ModelPair,
    readonly alignment: Alignment,
    /** Absent where too few rows are shared. */
    private readonly test: PairedTest | undefined,
  ) {}

  /** `focus` is a class to compare against the rest. With `allowsNewRows`, the base may be a small part of the candidate. */
  static async of(
    base: ComparedModel,
    candidate: ComparedModel,
    focus?: string,
    allowsNewRows = false,
  ): Promise<PairedComparison> {
    const [ofBase, ofCandidate] = comparableEvaluations(base, candidate, focus);
    const models = ofCandidate.pairWith(ofBase, [base.model, candidate.model]);
    const alignment = await alignRows([base.file, candidate.file], models, candidate.file.source.id, allowsNewRows);
    const test = alignment.isEnough ? models.onRows(alignment) : undefined;
    return new PairedComparison([base, candidate], [ofBase, ofCandidate], models, alignment, test);
  }

  async compare(options: Pair<EvaluateOptions>): Promise<Comparison> {
    const [base, candidate] = this.sides;
    const resolved = this.resolve(options);
    const [baseModel, candidateModel] = this.sides.map((side) =>
      base.file === candidate.file ? undefined : modelAmongSeveral(side),
    );
    const head = { base: base.name, candidate: candidate.name, baseModel, candidateModel, ...this.alignment.totals };
    const isGrouped = this.alignment.groups !== undefined;
    if (!this.test)
      return {
        ...head,
        ...NO_VERDICT,
        ...this.models.unpairedDifferences(resolved),
        unpaired: this.unpaired(resolved),
      };

    const { delong, permutation, ...measures } = await runYielding(this.test.measure(resolved));
    const changes = this.test.changes(resolved);
    const { dataset } = candidate.file;
    const counts = new Float64Array(3);
    for (let row = 0; row < changes.length; row++)
      if (changes[row] !== 0) counts[1 + changes[row]] += rowsAt(dataset, row);
    const [broken, , fixed] = counts;
    const mcnemar = dataset.weighting?.weighted || isGrouped ? null : mcnemarP(fixed, broken);
    return {
      ...head,
      isGrouped: isGrouped || undefined,
      fixed,
      broken,
      ...measures,
      ...sizeNeeded({ ...measures, permutation }, this.alignment),
      pValues: { mcnemar, delong, permutation },
    };
  }

  /** The difference in one metric; `undefined` where too few rows are shared. */
  async difference(options: Pair<EvaluateOptions>, metric: MetricKey): Promise<MetricDifference | undefined> {
    const { test } = this;
    if (!test) return undefined;
    if (metric === 'averagePrecision' && test.measureArea) return runYielding(test.measureArea(this.resolve(options)));
    return differenceIn(await runYielding(test.measure(this.resolve(options))), metric);
  }

  /** The candidate's gain in what the goals maximise; `undefined` where too few rows are shared. */
  async gainAtGoal(models: Pair<ModelAtGoal>): Promise<MetricDifference | undefined> {
    const { isEnough, partners, groups } = this.alignment;
    return isEnough ? runYielding(testAtGoal(models, partners, groups)) : undefined;
  }

  /** By row of the candidate's file: 1 where it is fixed, -1 where it is broken. */
  changes(options: Pair<EvaluateOptions>): Int8Array | undefined {
    return this.test?.changes(this.resolve(options));
  }

  /** The base's and the candidate's F1, row by row; `undefined` where too few rows are shared. */
  ratios(options: Pair<EvaluateOptions>): readonly RowRatio[] | undefined {
    return this.test?.ratios(this.resolve(options));
  }

  private unpaired(options: Pair<ResolvedOptions>): Comparison['unpaired'] {
    if (!this.alignment.areSeparate) return undefined;
    const [base, candidate] = this.evaluations.map((evaluation, side) => evaluation.result(options[side]));
    const [ofBase, ofCandidate] = this.sides.map(({ model }) => model);
    return compareUnpaired(candidate.task, [base.models[ofBase], candidate.models[ofCandidate]], this.models);
  }

  private resolve([ofBase, ofCandidate]: Pair<EvaluateOptions>): Pair<ResolvedOptions> {
    return [this.sides[0].file.resolve(ofBase), this.sides[1].file.resolve(ofCandidate)];
  }
}

/** How large a test set would settle an unclear verdict. */
function sizeNeeded(
  { verdict, basis, delta, intervals, permutation }: Omit<PairedMeasures, 'delong'>,
  { totals, groups, partners }: Alignment,
): Pick<Comparison, 'rowsNeeded' | 'groupsNeeded'> {
  const growth = verdict === 'unclear' && growthNeeded(delta[basis] ?? null, intervals[basis] ?? null, permutation);
  if (!growth) return {};
  return {
    rowsNeeded: Math.ceil(growth * totals.sharedRows),
    groupsNeeded: groups && Math.ceil(growth * countGroups(groups, (row) => partners[row] >= 0)),
  };
}

/** The warnings about a base's own file, which someone who looks at the candidate would not otherwise see. */
export function baseWarnings({ name, file, model }: ComparedModel, options: EvaluateOptions): Problem[] {
  const resolved = file.resolve(options);
  const lacksBand = resolved.reviewRule !== undefined && lacksItsBand(resolved, file.result(options), model);
  const ofBand = problem('unused-option', 'The review band is upside down at its threshold, so it has none here.');
  const warnings = [...file.warnings(options), ...(lacksBand ? [ofBand] : [])];
  return warnings.map(({ code, message }) => problem(code, `In ${name}: ${message}`));
}

/** Those of its warnings that put a verdict in doubt. */
export function misreadBaseWarnings(base: ComparedModel, options: EvaluateOptions): Problem[] {
  return baseWarnings(base, options).filter(({ code }) => MISREAD.includes(code));
}

const MISREAD: readonly ProblemCode[] = [
  'inverted-scores',
  'class-mismatch',
  'guessed-columns',
  'missing-validation',
  'missing-from-commit',
  'unused-option',
];

/** What a comparison says about the metric that runs are ranked by. */
export function differenceIn(
  measures: Pick<PairedMeasures, 'basis' | 'delta' | 'intervals' | 'permutation' | 'identical'>,
  metric: MetricKey,
): MetricDifference {
  const { basis, delta, intervals, permutation, identical } = measures;
  // Two curves are ranked by F1 if another run has none. Their permutation test is then of another metric.
  const key = basis === 'averagePrecision' && metric !== basis ? 'f1' : basis;
  const isOtherTest = key !== basis && permutation !== undefined;
  return {
    delta: delta[key] ?? null,
    interval: intervals[key] ?? null,
    permutation: isOtherTest ? 1 : permutation,
    identical,
  };
}

const NO_VERDICT = {
  fixed: null,
  broken: null,
  verdict: null,
  reason: 'few-shared-rows',
  dominance: null,
  leads: [],
  intervals: { f1: null, averagePrecision: null },
  pValues: { mcnemar: null, delong: null },
} as const;

/** The evaluations of both sides, or of their open class. Throws if their tasks or positive classes differ. */
export function comparableEvaluations(
  base: ComparedModel,
  candidate: ComparedModel,
  focus: string | undefined,
): Pair<Evaluation> {
  const [a, b] = [base.file.predictions, candidate.file.predictions];
  const notComparable = (cause: string, what: 'positive' | 'task' = 'positive') => {
    const message = `${quote(base.name)} and ${quote(candidate.name)} cannot be compared, because ${cause}.`;
    return new InputError('not-comparable', message, { fix: { kind: 'choose', what } });
  };
  if (a.lacksTruth || b.lacksTruth)
    throw new InputError(
      'not-comparable',
      `${quote((b.lacksTruth ? candidate : base).name)} is read without labels, so neither side can be shown to be better; give it labels, or see the flag rates with cutoff compare.`,
    );
  if (a.kind !== b.kind) {
    const haveClasses = [a, b].every(({ positive, classes }) => positive !== undefined || classes.length > 0);
    const cause = `one is ${a.kind} and the other ${b.kind}; choose one ${haveClasses ? 'class' : 'task'} for both`;
    throw notComparable(cause, haveClasses ? 'positive' : 'task');
  }
  if (a.positive !== undefined && b.positive !== undefined && !isSameClass(a.positive, b.positive))
    throw notComparable(
      `their positive classes are ${quote(a.positive)} and ${quote(b.positive)}; choose one for both`,
    );
  const [inBase, inCandidate] = [base, candidate].map(({ file }) => file.openClass(focus));
  if (inCandidate && !inBase) throw notComparable(`only one has the class ${quote(focus ?? '')}`);
  return inBase && inCandidate ? [inBase, inCandidate] : [base.file.evaluation, candidate.file.evaluation];
}

/** Lets other work run every 15 ms. */
async function runYielding<T>(work: YieldingWork<T>): Promise<T> {
  for (let since = performance.now(), step = work.next(); ; step = work.next()) {
    if (step.done) return step.value;
    if (performance.now() - since < 15) continue;
    await setImmediate();
    since = performance.now();
  }
}
