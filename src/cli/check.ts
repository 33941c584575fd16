import { relative } from 'node:path';
import { Match } from '../engine/compare/match';
import { CONFIG_NAME, lastBounds, nearestConfig, settingsFor } from '../engine/config/find';
import { gatedFiles } from '../engine/config/gated';
import { override } from '../shared/choices';
import type { Comparison } from '../shared/comparison';
import { problem, problemOf, type Problem } from '../shared/problem';
import { modelIndex } from '../shared/result';
import { countText, quote } from '../shared/text';
import type { Options } from './arguments';
import { withBase } from './base';
import { evaluateFile, resultOf } from './files';
import { inert } from './inert';
import { judgeBaseReading, judgeBound, judgeComparison, judgeReading, type Judgement } from './judge';
import { metricOf, topKOf } from './metric-path';
import type { Output } from './output';
import { badOption, inFile } from './problems';

/** One line of the gate's report. It is public. */
interface Check extends Judgement {
  readonly file: string;
  readonly model?: string;
}

interface Findings {
  readonly checks: Check[];
  readonly comparisons: Comparison[];
  readonly problems: Problem[];
}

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
  const success = checks.length === 1 ? 'The check passed.' : `All of ${countText(checks.length)} checks passed.`;
  return {
    text: [...lines, passed ? success : 'The gate failed.'].join('\n'),
    json: { passed, checks, comparisons },
    problems,
  };
}

async function filesInConfig(checks: Check[]): Promise<string[]> {
  const config = await nearestConfig(process.cwd());
  const gated = config ? await gatedFiles(config) : [];
  if (gated.length === 0)
    throw badOption(`There is nothing to check; name a file, or give a pattern in ${CONFIG_NAME} a "min" or a "max".`);
  const fail = (file: string, message: string) => checks.push({ file, kind: 'match', passed: false, message });
  for (const { pattern, files } of gated)
    if (files.length === 0) fail(pattern, `No file matches this pattern of ${CONFIG_NAME}.`);
  // A file below another cutoff.json takes its settings from that one, and would slip past these bounds.
  const files = [...new Set(gated.flatMap(({ files: own }) => own))];
  for (const file of files) {
    if ((await settingsFor(file)).path !== config?.path)
      fail(relative('', file), `A nearer ${CONFIG_NAME} hides this one's bounds; move them there.`);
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
  checks.push(...judgeReading(result.problems, bounds).map((judgement) => ({ file, ...judgement })));

  // Models that were named are all checked. Of those that were only found, the first is the file's model.
  const { score, predicted } = override(settings.choices, options.choices);
  const models = score?.length || predicted?.length ? result.models : result.models.slice(0, 1);
  for (const [index, { name }] of models.entries()) {
    const of = result.models.length > 1 ? ` of ${quote(name)}` : '';
    for (const bound of bounds)
      checks.push({ file, model: name, ...judgeBound(bound, metricOf(result, index, bound.metric), of) });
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
      if (model === 0) {
        const warnings = match.baseWarnings(options.decision);
        problems.push(...warnings);
        checks.push(...judgeBaseReading(warnings).map((judgement) => ({ file, ...judgement })));
      }
      checks.push({ file, model: name, ...judgeComparison(comparison) });
    }
  });
}
