import { basename } from 'node:path';
import * as v from 'valibot';
import { idOf } from '../../read/cells/key';
import { digestOf } from '../../read/files/digest';
import type { CorrectionChange, Truth } from '../../shared/corrections';
import { InputError } from '../../shared/problem';
import { quote } from '../../shared/text';

// The file of corrections: JSON Lines with a header, and then one line for each corrected row, sorted by key.

const VERSION = 1;

export interface Corrections {
  readonly path: string;
  /** Changes with the file's content. */
  readonly digest: string;
  /** Absent in an empty file. */
  readonly header: Header | undefined;
  readonly lines: readonly CorrectionLine[];
}

export interface Header {
  /** The name of the column that names the rows. */
  readonly key: string;
  /** A digest of all keys and truths, by which other runs of the test set are known. */
  readonly testSet?: string;
  readonly text: string;
}

export interface Correction extends NonNullable<CorrectionChange['verdictOf']> {
  readonly key: string;
  readonly was?: Truth;
  readonly label?: Truth;
  readonly exclude?: boolean;
  readonly tags?: readonly string[];
  readonly note?: string;
}

export interface CorrectionLine extends Correction {
  /** From 1. */
  readonly line: number;
  /** As it is written. */
  readonly text: string;
}

// JSON keeps only about 16 digits of a number, so a longer id must be written as a text.
const exactNumber = v.pipe(
  v.number(),
  v.check((number) => Math.abs(number) <= Number.MAX_SAFE_INTEGER, 'Expected so long a number in quotes'),
);
const scalar = v.pipe(v.union([v.string(), exactNumber, v.boolean()]), v.transform(String));
const truth = v.union([scalar, v.array(scalar)]);

const headerSchema = v.object({ key: v.string(), testSet: v.optional(v.string()) });
const FIELDS = {
  model: v.optional(v.string()),
  answer: v.optional(v.string()),
  was: v.optional(truth),
  label: v.optional(truth),
  exclude: v.optional(v.boolean()),
  tags: v.optional(v.array(scalar)),
  note: v.optional(v.string()),
};

/** Throws at the first line that is wrong, so that no correction is ever dropped in silence. */
export function parseCorrections(path: string, bytes: Uint8Array): Corrections {
  const fault = (line: number, cause: string) =>
    new InputError('bad-corrections', `${quote(basename(path))}, line ${line}: ${cause}.`, { file: path, line });
  const written = decoded(path, bytes)
    .split(/\r?\n/)
    .map((text, index) => ({ text, line: index + 1 }))
    .filter(({ text }) => text.trim() !== '');
  const conflict = written.find(({ text }) => /^(<{7}|={7}|>{7})/.test(text));
  if (conflict)
    throw fault(conflict.line, 'a merge conflict is unresolved; keep the lines of both sides, and remove the marks');
  const objects = written.map(({ text, line }) => {
    const parsed = v.safeParse(v.pipe(v.string(), v.parseJson(), v.record(v.string(), v.unknown())), text);
    if (!parsed.success) throw fault(line, 'this is not a JSON object; correct it');
    return { text, line, fields: parsed.output };
  });
  const check = <T extends v.GenericSchema>(schema: T, fields: unknown, line: number): v.InferOutput<T> => {
    const parsed = v.safeParse(schema, fields);
    if (parsed.success) return parsed.output;
    const [issue] = parsed.issues;
    const name = quote(v.getDotPath(issue) ?? '');
    if (issue.expected === 'never') throw fault(line, `${name} is not a field of a correction; correct or remove it`);
    const cause = issue.input === undefined ? 'is missing' : `has a value of the wrong kind (${issue.message})`;
    throw fault(line, `${name} ${cause}; correct it`);
  };

  const digest = digestOf(bytes);
  const first = objects.shift();
  if (!first) return { path, digest, header: undefined, lines: [] };
  const version = first.fields.cutoffCorrections;
  if (typeof version === 'number' && version > VERSION)
    throw fault(first.line, `version ${version} is newer than this Cutoff reads; update Cutoff`);
  if (version !== VERSION)
    throw fault(first.line, `a file of corrections starts with a line like ${headerOf('id').text}`);
  const header = { ...check(headerSchema, first.fields, first.line), text: first.text };

  const lines = new Map<string, CorrectionLine>();
  // A merge that keeps both sides may repeat the header or a line.
  for (const { text, line, fields } of objects.filter(({ text }) => text !== first.text)) {
    const keyField = Object.hasOwn(fields, 'id') ? 'id' : keyFieldOf(header);
    const { [keyField]: named, ...others } = fields;
    const key = check(v.object({ [keyField]: scalar }), { [keyField]: named }, line)[keyField];
    const correction = { key, ...check(v.strictObject(FIELDS), others, line), line, text };
    const earlier = lines.get(subjectOf(correction));
    if (earlier && lineText(header, earlier) !== lineText(header, correction))
      throw fault(line, `${quote(key)} is also corrected on line ${earlier.line}; make the two lines one`);
    lines.set(subjectOf(correction), correction);
  }
  return { path, digest, header, lines: [...lines.values()] };
}

function decoded(path: string, bytes: Uint8Array): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new InputError('bad-corrections', `${quote(basename(path))} is not UTF-8 text; save it as UTF-8.`, {
      file: path,
    });
  }
}

/** Equal for two corrections that may not both stand in a file. It starts with the key, and so also orders the lines. */
export function subjectOf({ key, model = '', answer = '' }: Correction): string {
  return [idOf(key), model, answer].join('\0');
}

export function headerOf(key: string, testSet?: string): Header {
  return { key, testSet, text: JSON.stringify({ cutoffCorrections: VERSION, key, testSet }) };
}

export function lineText(header: Header, correction: Correction): string {
  const { key, model, answer, was, label, exclude, tags, note } = correction;
  return JSON.stringify({ [keyFieldOf(header)]: key, model, answer, was, label, exclude, tags, note });
}

/** A line names its row under the key column's name, unless that is the name of another field. */
function keyFieldOf({ key }: Header): string {
  return Object.hasOwn(FIELDS, key) ? 'id' : key;
}
