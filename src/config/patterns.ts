import { stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { filesNear, unescaped } from './glob';
import { matches, parseConfig, patternFor } from './parse';
import type { Entry } from './schema';
import type { ConfigFile } from './settings';

/** The wanted patterns of a `cutoff.json`, each with the files on disk that it matches. */
export async function filesByPattern(
  config: ConfigFile,
  isWanted: (entry: Entry) => boolean,
): Promise<{ pattern: string; files: string[] }[]> {
  const root = dirname(config.path);
  const gated = parseConfig(config).flatMap(([pattern, entry]) => (isWanted(entry) ? expandBraces(pattern) : []));
  return Promise.all(
    gated.map(async (pattern) => {
      const literal = join(root, unescaped(pattern));
      if (await stat(literal).catch(() => undefined)) return { pattern, files: [literal] };
      const found = await filesNear(root, pattern);
      return {
        pattern,
        files: found.filter((file) => file !== config.path && matches(pattern, patternFor(config.path, file))).sort(),
      };
    }),
  );
}

/** Expands `runs/{a,b}/p.csv` to two patterns that must each match. It leaves extensions such as `*.{csv,tsv}`. */
function expandBraces(pattern: string): string[] {
  const found = /^([^*?]*?)(?<!\\){([^{}]*,[^{}]*)}(.*)$/.exec(pattern);
  return found && !found[1].endsWith('.')
    ? found[2].split(',').flatMap((part) => expandBraces(found[1] + part + found[3]))
    : [pattern];
}
