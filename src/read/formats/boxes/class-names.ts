import { readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import * as v from 'valibot';

const FILES = ['classes.txt', 'obj.names', 'data.yaml', 'data.yml', 'dataset.yaml'];
const nameSchema = v.pipe(v.union([v.string(), v.number(), v.boolean()]), v.transform(String));
const datasetSchema = v.object({ names: v.union([v.array(nameSchema), v.record(v.string(), nameSchema)]) });

/** YOLO's class names by their number, from the nearest file in a folder or the two above it. It is empty if there is none. */
export async function classNamesNear(folder: string): Promise<Map<string, string>> {
  for (const path of ['.', '..', '../..'].flatMap((up) => FILES.map((name) => join(folder, up, name)))) {
    const info = await stat(path).catch(() => undefined);
    if (!info?.isFile() || info.size > 2 ** 20) continue;
    const names = await namesIn(path, await readFile(path, 'utf8'));
    if (names) return new Map(Object.entries(names).map(([id, name]) => [id, name.trim() || id]));
  }
  return new Map();
}

async function namesIn(path: string, text: string): Promise<readonly string[] | Record<string, string> | undefined> {
  if (!/\.ya?ml$/.test(path)) return text.trimEnd().split(/\r\n?|\n/);
  const document = (await import('yaml')).parseDocument(text);
  const dataset = v.safeParse(datasetSchema, document.errors.length === 0 ? document.toJS() : undefined);
  return dataset.success ? dataset.output.names : undefined;
}
