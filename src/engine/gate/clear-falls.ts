import { ratioFall, signFlipP } from '../../core/compare/sign-flip';
import { rowsWhere } from '../../core/partition';
import { rowWeights } from '../../dataset/weights';
import { USUAL_K } from '../../shared/metrics';
import type { EvaluateOptions } from '../../shared/options';
import type { TaskKind } from '../../shared/task-kinds';
import { metricText } from '../../shared/text';
import type { Pair } from '../../tasks/task';
import type { ComparedModel, PairedComparison } from '../compare/paired-comparison';

// What a verdict can miss: a model whose curve or macro average holds, but whose decisions are clearly worse.

export interface ClearFall {
  readonly metric: string | undefined;
  /** As in `F1 falls from 0.910 to 0.400`. */
  readonly evidence: string;
  /** A sentence, after a space, with the setting that would accept the fall. It is empty if there is none. */
  readonly advice: string;
}

/**
 * The level of each of the two tests, which is divided among a file's models. It is small because the verdict
 * takes most of the 5% of runs in which the whole check may fail an equally good model.
 */
const LEVEL = 0.004;

/** `limited` lists the metrics with a limit on their drop, which takes the place of that metric's test. */
export function clearFalls(
  paired: PairedComparison,
  options: Pair<EvaluateOptions>,
  { file }: ComparedModel,
  { limited, pairCount }: { readonly limited: readonly string[]; readonly pairCount: number },
): ClearFall[] {
  const { ratio, right } = TESTED[file.predictions.kind];
  if (!right) return [];
  const [changes, ratios] = [paired.changes(options), paired.ratios(options)];
  if (!changes || !ratios) return [];
  const { partners, groups } = paired.alignment;
  const rows = rowsWhere(partners.length, (row) => partners[row] >= 0);
  const sampled = { rows, groups, weights: rowWeights(file.dataset.weighting) };
  const { base, candidate, p } = ratioFall(sampled, ratios);
  if (base > 0 && !(candidate > 0))
    return [{ metric: undefined, evidence: 'it finds nothing, and the base does', advice: '' }];

  const weightOf = (row: number) => sampled.weights?.values[row] ?? 1;
  const total = (valueOf: (row: number) => number) => rows.reduce((sum, row) => sum + weightOf(row) * valueOf(row), 0);
  const lost = -total((row) => changes[row]) / total(() => 1);
  const tests = [
    ...(ratio ? [{ ...ratio, p, fall: `from ${metricText(base)} to ${metricText(candidate)}` }] : []),
    { ...right, p: signFlipP(sampled, (row) => changes[row]), fall: `by ${metricText(lost)}` },
  ];
  const k = file.resolve(options[1]).top?.at(0) ?? USUAL_K;
  return tests.flatMap((test) => {
    const metric = test.metric.replace('{k}', String(k));
    if (test.p > LEVEL / pairCount || limited.includes(metric)) return [];
    const advice = ` To accept some fall, give --max-drop ${metric}=AMOUNT.`;
    return { metric, evidence: `${test.label} falls ${test.fall}`, advice };
  });
}

interface Tested {
  readonly label: string;
  /** The metric whose `--max-drop` takes the test's place. */
  readonly metric: string;
}

const F1 = { label: 'F1', metric: 'f1' };
const ACCURACY = { label: 'accuracy', metric: 'accuracy' };

/** What a task's `ratios` and `changes` measure. Neither is tested where the verdict or accuracy is that test. */
const TESTED: Readonly<Record<TaskKind, { readonly ratio?: Tested; readonly right?: Tested }>> = {
  binary: { ratio: F1, right: ACCURACY },
  multiclass: { right: ACCURACY },
  multilabel: { ratio: { label: 'micro F1', metric: 'micro.f1' }, right: ACCURACY },
  ranking: { right: { label: 'the hit rate', metric: 'hitRateAtK.{k}' } },
  spans: { right: { label: 'the share of sentences without an error', metric: 'f1' } },
  detection: { ratio: F1, right: { label: 'the share of images without an error', metric: 'f1' } },
  outcomes: {},
  unlabelled: {},
};
