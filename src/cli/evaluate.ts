import { evaluate } from '../engine/evaluate';
import type { Evaluation } from '../engine/evaluation';
import { Refusal } from '../shared/problem';
import { badOption, type Options } from './arguments';
import { inert, type Output } from './output';
import { resultText } from './result-text';

export async function evaluateCommand(options: Options): Promise<Output> {
  const file = onlyFile(options);
  const result = (await evaluateFile(file, options)).result(options.decision);
  return { text: resultText(file, result), json: result, problems: result.problems };
}

export function onlyFile({ files }: Options): string {
  if (files.length === 1) return files[0];
  throw badOption(
    `This command takes one prediction file, and ${files.length === 0 ? 'none was' : `${files.length} were`} named.`,
  );
}

/** Long work shows its progress, on a terminal only. */
export async function evaluateFile(path: string, { choices, decision, memoryLimit }: Options): Promise<Evaluation> {
  const started = performance.now();
  let shown = -1;
  const progress = (share: number) => {
    const percent = Math.floor(share * 100);
    if (!process.stderr.isTTY || percent === shown || performance.now() - started < 500) return;
    shown = percent;
    process.stderr.write(`\r\x1b[KReading ${inert(path)}: ${percent}%`);
  };
  const attempt = await evaluate({ path, choices, decision, memoryLimit }, { progress });
  if (shown >= 0) process.stderr.write('\r\x1b[K');
  if ('failure' in attempt) throw new Refusal(attempt.failure.code, attempt.failure.message, attempt.failure);
  return attempt.evaluation;
}
