import {
  baseOf,
  check,
  compare,
  correctedLabels,
  curves,
  evaluate,
  listErrors,
  policy,
  report,
  requestOf,
  type CheckResult,
} from '../engine/api';
import { TABLE_FORMATS } from '../shared/clinical-table';
import type { CommandName, OptionValues } from '../shared/options';
import { badOption } from '../shared/problem';
import { countText, listText, plural } from '../shared/text';
import { compareText } from './comparison-text';
import { curvesCsv, curvesJson } from './curve';
import { errorsCsv, errorsText } from './errors-text';
import { escapeControls, jsonText } from './escape';
import { checkMarkdown, comparisonMarkdown, evaluationMarkdown } from './markdown';
import type { Output } from './output';
import { FAILED_CHECK_CODES } from './problems';
import { showProgress } from './progress';
import { clinicalOutput, resultText } from './result-text';

/** Runs a command through the engine, and formats its result. */
export async function runCommand(
  command: CommandName,
  files: readonly string[],
  options: OptionValues,
): Promise<Output> {
  refuseOtherFormat(command, options);
  const request = { ...requestOf(command, files, options), progress: showProgress };
  const isMarkdown = options.format === 'markdown';
  switch (command) {
    case 'evaluate': {
      const file = onlyFile(options.pool ? files.slice(0, 1) : files, ' To read them as one, add --pool.');
      const output = await evaluate(file, request);
      const { result } = output;
      const table = options.clinical ? clinicalOutput(file, result, options.format) : undefined;
      const usual = () => (isMarkdown ? evaluationMarkdown(file, result) : resultText(file, output));
      return { ...outputOf(result, () => table ?? usual()), page: (rows) => output.page(rows) };
    }
    case 'compare': {
      const result = await compare(files, { ...request, base: baseOf(options) });
      return outputOf(result, isMarkdown ? comparisonMarkdown : compareText);
    }
    case 'check': {
      const result = await check(files, { ...options, ...request });
      // Markdown usually goes to a file, so the log still needs the failures on standard error.
      if (isMarkdown) return outputOf(result, checkMarkdown);
      return { ...outputOf(result, checkText), statedInText: FAILED_CHECK_CODES };
    }
    case 'errors': {
      const { cell, search, limit, format } = options;
      const { result, columns } = await listErrors(onlyFile(files), {
        ...request,
        cell,
        search,
        limit,
        base: baseOf(options),
      });
      if (format !== 'csv' || options.json) return outputOf(result, errorsText);
      const lines = errorsCsv(result, await columns());
      return { stream: () => lines, problems: result.problems };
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
      const { problems, html } = await report(files, { ...request, output, rows, base: baseOf(options) });
      if (html !== undefined) return { stream: () => [html], problems };
      return { text: () => escapeControls(`Wrote ${output}`), json: { output }, problems };
    }
    case 'policy': {
      const output = options.output === '-' ? undefined : options.output;
      const { policy: saved, problems } = await policy(onlyFile(files), request, output);
      const text = () => (output === undefined ? jsonText(saved) : escapeControls(`Wrote ${output}`));
      return { text, json: { policy: saved, output }, problems };
    }
    case 'labels': {
      const { output } = options;
      if (output === undefined || output === '-')
        throw badOption('Name the file that the labels go to, as in cutoff labels FILE -o corrected.csv.');
      const { rows, problems } = await correctedLabels(onlyFile(files), request, output);
      return {
        text: () => escapeControls(`Wrote ${plural(rows, 'row')} to ${output}`),
        json: { output, rows },
        problems,
      };
    }
  }
}

function outputOf<T extends Pick<Output, 'problems'>>(result: T, format: (result: T) => string): Output {
  return { text: () => format(result), json: result, problems: result.problems };
}

function refuseOtherFormat(command: CommandName, { format = 'text', clinical }: OptionValues): void {
  const formats = ['text', 'json', ...(clinical ? TABLE_FORMATS : [command === 'errors' ? 'csv' : 'markdown'])];
  if (!formats.includes(format)) throw badOption(`--format is ${listText(formats, 'or')} here.`);
}

function onlyFile(files: readonly string[], advice = ''): string {
  if (files.length === 1) return files[0];
  throw badOption(
    `This command takes one prediction file, and ${files.length === 0 ? 'none was' : `${files.length} were`} named.${files.length > 1 ? advice : ''}`,
  );
}

function checkText({ passed, checks }: CheckResult): string {
  const lines = checks.map((entry) =>
    escapeControls(`${entry.passed ? 'pass' : 'FAIL'}  ${entry.file}: ${entry.message}`),
  );
  const success = checks.length === 1 ? 'The check passed.' : `All of ${countText(checks.length)} checks passed.`;
  return [...lines, passed ? success : 'The gate failed.'].join('\n');
}
