import type { MetricLimit } from '../../config/settings';
import { evidenceText, verdictWords, type Comparison } from '../../shared/comparison';
import type { Problem, ProblemCode } from '../../shared/problem';
import { plural } from '../../shared/text';

/** The outcome of one check of the gate. It is part of the public JSON. */
export interface CheckOutcome {
  readonly kind: MetricLimit['kind'] | 'base' | 'match' | 'reading';
  readonly metric?: string;
  readonly limit?: number;
  readonly value?: number | null;
  readonly passed: boolean;
  readonly message: string;
}

/** `of` is the text after the metric's name that names the model. It may be empty. */
export function checkLimit({ kind, metric, limit }: MetricLimit, value: number | null, of: string): CheckOutcome {
  const fields = { kind, metric, limit, value };
  if (value === null) {
    const message = `${metric}${of} is undefined, so it cannot meet its ${kind}imum of ${limit}.`;
    return { ...fields, passed: false, message };
  }
  const passed = kind === 'min' ? value >= limit : value <= limit;
  const relation = RELATIONS[kind][passed ? 'passed' : 'failed'];
  return { ...fields, passed, message: `${metric}${of} is ${roundedToDiffer(value, limit)}, ${relation} ${limit}.` };
}

export function checkComparison(comparison: Comparison): CheckOutcome {
  const { base, verdict, unmatchedRows, relabelledRows, delta, basis } = comparison;
  if (unmatchedRows + relabelledRows > 0 || verdict === null) {
    const message = `Its rows are not those of ${base}: ${plural(unmatchedRows, 'row is', 'rows are')} in only one, and ${plural(relabelledRows, 'has', 'have')} another truth.`;
    return { kind: 'base', passed: false, message };
  }
  return {
    kind: 'base',
    passed: verdict !== 'worse' && delta[basis] !== null,
    message: `Against ${base}: ${verdictWords(comparison)}. ${evidenceText(comparison)}`,
  };
}

/** A failure for each warning about the file itself that could let a bad model through. */
export function checkReading(problems: readonly Problem[], limits: readonly MetricLimit[]): CheckOutcome[] {
  const allowsSkips = limits.some(({ kind, metric }) => kind === 'max' && metric === 'skippedRows');
  return failures(
    problems.filter(({ code }) => !(allowsSkips && code === 'skipped-rows')),
    UNSOUND,
  );
}

export function checkBaseReading(problems: readonly Problem[]): CheckOutcome[] {
  return failures(problems, UNSOUND_IN_BASE);
}

const RELATIONS = {
  min: { passed: 'at least', failed: 'below the minimum of' },
  max: { passed: 'at most', failed: 'above the maximum of' },
};

type Messages = Readonly<Partial<Record<ProblemCode, string>>>;

const UNSOUND: Messages = {
  'skipped-rows': 'Rows were left out, and may be the hard ones; correct them, or allow some with --max skippedRows=N.',
  'unmatched-ids': 'Not every label has a prediction, or the other way round; write the same rows to both files.',
  'unused-option': 'A threshold that was asked for does not apply; correct or remove it.',
};

const UNSOUND_IN_BASE: Messages = {
  'inverted-scores': 'The base does worse than guessing, so anything would pass; check its direction.',
};

function failures(problems: readonly Problem[], messages: Messages): CheckOutcome[] {
  return problems.flatMap(({ code }) => {
    const message = messages[code];
    return message === undefined ? [] : { kind: 'reading', passed: false, message };
  });
}

/** Rounds a value, but keeps enough digits that it never looks equal to a limit that it differs from. */
function roundedToDiffer(value: number, limit: number): number {
  const roundings = [4, 6, 10].map((digits) => Number(value.toFixed(digits)));
  return roundings.find((rounded) => Math.sign(rounded - limit) === Math.sign(value - limit)) ?? value;
}
