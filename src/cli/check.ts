import { relative } from 'node:path';
import { Match } from '../engine/compare/match';
import { CONFIG_NAME, lastBounds, nearestConfig, settingsFor, type Bound } from '../engine/config/find';
import { gatedFiles } from '../engine/config/gated';
import { override } from '../shared/choices';
import { evidenceText, verdictWords, type Comparison } from '../shared/comparison';
import { problem, problemOf, type Problem, type ProblemCode } from '../shared/problem';
import { modelIndex } from '../shared/result';
import { plural, quote } from '../shared/text';
import { badOption, type Options } from './arguments';
import { withBase } from './base';
import { inFile } from './compare';
import { evaluateFile, resultOf } from './evaluate';
import { metricOf, topKOf } from './metric-path';
import { inert, type Output } from './output';

/** One line of the gate's report. It is public. */
interface Check {
  readonly file: string;
  readonly model?: string;
  readonly kind: Bound['kind'] | 'base' | 'match' | 'reading';
  readonly metric?: string;
  readonly limit?: number;
  readonly value?: number | null;
  readonly passed: boolean;
  readonly message: string;
}

interface Findings {
  readonly checks: Check[];
  readonly comparisons: Comparison[];
  readonly problems: Problem[];
}

/** Warnings that could let a bad model through, and so fail the gate. */
const UNSOUND: Readonly<Partial<Record<ProblemCode, string>>> = {
  'skipped-rows': 'Rows were left out, and may be the hard ones; correct them, or allow some with --max skippedRows=N.',
  'unmatched-ids': 'Not every label has a prediction, or the other way round; write the same rows to both files.',
  'unused-option': 'A threshold that was asked for does not apply; correct or remove it.',
  'inverted-scores': 'The base does worse than guessing, so anything would pass; check its direction.',
};

/** A gate for CI. Whatever cannot be checked fails, so that it never passes by accident. */
export async function checkCommand(options: Options): Promise<Output> {
  if (options.base !== undefined && options.baseRef !== undefined)
    throw badOption('Give only one of --base and --base-ref.');
  const findings: Findings = { checks: [], comparisons: [], problems: [] };
  for (const file of options.files.length > 0 ? options.files : await filesInConfig(findings.checks)) {
    await checkFile(file, options, findings).catch((error: unknown) =>
      findings.problems.push(inFile(file, problemOf(error))),
    );
  }
  const { checks, comparisons } = findings;
  const failed = checks.filter(({ passed }) => !passed);
  const problems = [
    ...findings.problems,
    ...failed.map(({ file, message }) => inFile(file, problem('check-failed', message))),
  ];
  const passed = !problems.some(({ severity }) => severity === 'error');
  const lines = checks.map((check) => inert(`${check.passed ? 'pass' : 'FAIL'}  ${check.file}: ${check.message}`));
  return {
    text: [...lines, passed ? `All of ${plural(checks.length, 'check')} passed.` : 'The gate failed.'].join('\n'),
    json: { passed, checks, comparisons },
    problems,
  };
}

async function filesInConfig(checks: Check[]): Promise<string[]> {
  const config = await nearestConfig(process.cwd());
  const gated = config ? await gatedFiles(config) : [];
  if (gated.length === 0)
    throw badOption(`There is nothing to check; name a file, or give a pattern in ${CONFIG_NAME} a "min" or a "max".`);
  for (const { pattern } of gated.filter(({ files }) => files.length === 0)) {
    checks.push({
      file: pattern,
      kind: 'match',
      passed: false,
      message: `No file matches this pattern of ${CONFIG_NAME}.`,
    });
  }
  // A file below another cutoff.json takes its settings from that one, and would slip past these bounds.
  const files = [...new Set(gated.flatMap(({ files: own }) => own))];
  for (const file of files) {
    if ((await settingsFor(file)).path === config?.path) continue;
    checks.push({
      file: relative('', file),
      kind: 'match',
      passed: false,
      message: `A nearer ${CONFIG_NAME} hides this one's bounds; move them there.`,
    });
  }
  return files.map((file) => relative('', file));
}

async function checkFile(file: string, options: Options, { checks, comparisons, problems }: Findings): Promise<void> {
  const settings = await settingsFor(file);
  const bounds = lastBounds([...settings.bounds, ...options.bounds]);
  const hasBase = options.base !== undefined || options.baseRef !== undefined;
  if (bounds.length === 0 && !hasBase)
    throw badOption(
      `There is nothing to check; give --min, --max, --base or --base-ref, or a "min" in ${CONFIG_NAME}.`,
    );
  const evaluation = await evaluateFile(file, options);
  const top = bounds.flatMap(({ metric }) => topKOf(metric) ?? []);
  const result = await resultOf(
    evaluation,
    top.length > 0 ? { ...options, decision: { ...options.decision, top } } : options,
  );
  problems.push(...result.problems.filter(({ severity }) => severity !== 'info').map((found) => inFile(file, found)));

  const allowsSkips = bounds.some(({ kind, metric }) => kind === 'max' && metric === 'skippedRows');
  const failOn = (found: readonly Problem[]) => {
    for (const { code } of found) {
      const message = code === 'skipped-rows' && allowsSkips ? undefined : UNSOUND[code];
      if (message) checks.push({ file, kind: 'reading', passed: false, message });
    }
  };
  failOn(result.problems.filter(({ code }) => code !== 'inverted-scores'));

  // Models that were named are all checked. Of those that were only found, the first is the file's model.
  const { score, predicted } = override(settings.choices, options.choices);
  const models = score?.length || predicted?.length ? result.models : result.models.slice(0, 1);
  for (const [index, { name }] of models.entries()) {
    const of = result.models.length > 1 ? ` of ${quote(name)}` : '';
    for (const bound of bounds)
      checks.push({ file, model: name, ...judge(bound, metricOf(result, index, bound.metric), of) });
  }
  if (!hasBase) return;
  await withBase(file, evaluation, options, async (base, baseName) => {
    for (const [model, { name }] of models.entries()) {
      const namesake = modelIndex(base.dataset.task, name);
      const match = await Match.of(
        { name: baseName, evaluation: base, model: namesake },
        { name: file, evaluation, model },
        { id: evaluation.origin.id },
      );
      const comparison = await match.compare([options.decision, options.decision]);
      comparisons.push(comparison);
      if (model === 0) problems.push(...match.baseProblems());
      if (model === 0) failOn(match.baseProblems().filter(({ code }) => code === 'inverted-scores'));
      checks.push({ file, model: name, kind: 'base', ...judgeAgainstBase(comparison) });
    }
  });
}

function judge({ kind, metric, limit }: Bound, value: number | null, of: string): Omit<Check, 'file'> {
  const passed = value !== null && (kind === 'min' ? value >= limit : value <= limit);
  const relation = passed
    ? { min: 'at least', max: 'at most' }[kind]
    : { min: 'below the minimum of', max: 'above the maximum of' }[kind];
  // Enough digits that a value which fails never looks equal to its limit.
  const shown =
    value !== null &&
    ([4, 6, 10]
      .map((digits) => Number(value.toFixed(digits)))
      .find((rounded) => Math.sign(rounded - limit) === Math.sign(value - limit)) ??
      value);
  const message =
    shown === false
      ? `${metric}${of} is undefined, so it cannot meet its ${kind}imum of ${limit}.`
      : `${metric}${of} is ${shown}, ${relation} ${limit}.`;
  return { kind, metric, limit, value, passed, message };
}

function judgeAgainstBase(comparison: Comparison): Pick<Check, 'passed' | 'message'> {
  const { base, verdict, unmatchedRows, relabelledRows, delta, basis } = comparison;
  if (unmatchedRows + relabelledRows > 0 || verdict === null) {
    return {
      passed: false,
      message: `Its rows are not those of ${base}: ${plural(unmatchedRows, 'row is', 'rows are')} in only one, and ${plural(relabelledRows, 'has', 'have')} another truth.`,
    };
  }
  return {
    passed: verdict !== 'worse' && delta[basis] !== null,
    message: `Against ${base}: ${verdictWords(comparison)}. ${evidenceText(comparison)}`,
  };
}
