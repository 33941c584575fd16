import { writeFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { refuseOverwriting, unwritable } from '../engine/destination';
import { Opened } from '../engine/opened';
import { reportHtml } from '../engine/report';
import { Rivals } from '../engine/rivals';
import { MOST_RIVALS } from '../shared/intents';
import { Refusal } from '../shared/problem';
import { rivalKey } from '../shared/rivals';
import type { Options } from './arguments';
import { evaluateFile, resultOf } from './files';
import { inert } from './inert';
import type { Output } from './output';
import { badOption, inFile } from './problems';

/** The first file's panel as one page, with any other files as its rivals. */
export async function reportCommand(options: Options): Promise<Output> {
  const { files, output, choices, decision, memoryLimit, rows } = options;
  if (files.length === 0 || output === undefined)
    throw badOption('Name a prediction file and where the report goes, as in cutoff report FILE -o report.html.');
  const [path, ...others] = files;
  if (others.length > MOST_RIVALS)
    throw badOption(`A report takes at most ${MOST_RIVALS + 1} files; use cutoff compare for more.`);
  const evaluation = await evaluateFile(path, options);
  const { problems, reading } = await resultOf(evaluation, options);
  await refuseOverwriting(
    output,
    [...files, reading.labels, reading.tuneOn, reading.config].filter((input) => input !== undefined),
  );

  // Files of one name are told apart by their paths.
  const nameOf = (file: string) =>
    new Set(files.map((own) => basename(own))).size < files.length ? file : basename(file);
  const rivals = new Rivals();
  const rivalFiles = others.map((other) => ({
    key: rivalKey({ kind: 'file', path: other }),
    name: nameOf(other),
    path: other,
    isVersion: false,
  }));
  await rivals.update(rivalFiles, { path, choices, decision, memoryLimit }, evaluation);
  for (const { name, failure } of await rivals.views(evaluation, decision, '', false))
    if (failure) throw Refusal.of(inFile(name, failure));

  const html = await reportHtml(new Opened(evaluation, ''), rivals, {
    name: nameOf(path),
    preferences: { choices, decision },
    rows,
  });
  await writeFile(output, html).catch((error: unknown) => {
    throw unwritable(output, error);
  });
  return { text: inert(`Wrote ${output}`), json: { output }, problems };
}
