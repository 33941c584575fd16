import type { Options } from './arguments';
import { evaluateFile, onlyFile, resultOf } from './files';
import type { Output } from './output';
import { resultText } from './result-text';

export async function evaluateCommand(options: Options): Promise<Output> {
  const file = onlyFile(options);
  const result = await resultOf(await evaluateFile(file, options), options);
  return { text: resultText(file, result), json: result, problems: result.problems };
}
