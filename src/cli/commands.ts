import { baseOf, check, compare, curves, errors, evaluate, report, requestOf, type CheckResult } from '../engine/api';
import type { CommandName, OptionValues } from '../shared/options';
import { badOption } from '../shared/problem';
import { countText } from '../shared/text';
import { compareText } from './comparison-text';
import { curvesCsv, curvesJson } from './curve';
import { errorsCsv, errorsText } from './errors-text';
import { escapeControls } from './escape';
import type { Output } from './output';
import { showProgress } from './progress';
import { resultText } from './result-text';

/** Runs a command through the engine, and formats its result. */
export async function runCommand(
  command: CommandName,
  files: readonly string[],
  options: OptionValues,
): Promise<Output> {
  const request = { ...requestOf(command, files, options), progress: showProgress };
  switch (command) {
    case 'evaluate': {
      const output = await evaluate(onlyFile(files), request);
      const { result } = output;
      return { text: () => resultText(files[0], result, output.describe()), json: result, problems: result.problems };
    }
    case 'compare': {
      const result = await compare(files, request);
      return { text: () => compareText(result), json: result, problems: result.problems };
    }
    case 'check': {
      const { min, max, base, baseRef } = options;
      const { problems, ...json } = await check(files, { ...request, min, max, base, baseRef });
      return { text: () => checkText(json), json, problems };
    }
    case 'errors': {
      const { cell, search, limit, format } = options;
      const result = await errors(onlyFile(files), { ...request, cell, search, limit, base: baseOf(options) });
      if (format === 'csv' && !options.json) return { stream: () => errorsCsv(result), problems: result.problems };
      return { text: () => errorsText(result), json: result, problems: result.problems };
    }
    case 'curve': {
      const { curves: all, problems } = await curves(onlyFile(files), request);
      return { stream: (reported) => (options.json ? curvesJson(all, reported) : curvesCsv(all)), problems };
    }
    case 'report': {
      const { output, rows = 0 } = options;
      if (files.length === 0 || output === undefined)
        throw badOption('Name a prediction file and where the report goes, as in cutoff report FILE -o report.html.');
      if (output === '-' && options.json) throw badOption('-o - and --json both need standard output; give only one.');
      const { problems, html } = await report(files, { ...request, output, rows });
      if (html !== undefined) return { stream: () => [html], problems };
      return { text: () => escapeControls(`Wrote ${output}`), json: { output }, problems };
    }
  }
}

function onlyFile(files: readonly string[]): string {
  if (files.length === 1) return files[0];
  throw badOption(
    `This command takes one prediction file, and ${files.length === 0 ? 'none was' : `${files.length} were`} named.`,
  );
}

function checkText({ passed, checks }: Omit<CheckResult, 'problems'>): string {
  const lines = checks.map((own) => escapeControls(`${own.passed ? 'pass' : 'FAIL'}  ${own.file}: ${own.message}`));
  const success = checks.length === 1 ? 'The check passed.' : `All of ${countText(checks.length)} checks passed.`;
  return [...lines, passed ? success : 'The gate failed.'].join('\n');
}
