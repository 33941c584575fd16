import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { readCorrections, readHeader } from '../../config/corrections/files';
import type { Corrections } from '../../config/corrections/format';
import { nearestConfig } from '../../config/find';
import { correctionsNamedIn } from '../../config/parse';
import { mixHash } from '../../core/hash';
import type { Field } from '../../infer/field';
import { hashKey } from '../../read/cells/key';
import { spelledAsOnDisk } from '../../read/files/real-path';
import type { ReadOptions } from '../../shared/options';
import type { EvaluatedFile } from '../evaluated-file';
import { exampleTexts, findKey } from './key';
import { textHashes } from './match';

// Corrections belong to a test set, so a run that `cutoff.json` says nothing about gets those of any other run of it.

/**
 * The corrections that are given or named, or else those of the file's test set among all that its `cutoff.json` names.
 * An empty name switches them off.
 */
export async function correctionsFor(
  file: EvaluatedFile,
  { corrections: named }: ReadOptions,
  given: Corrections | null | undefined,
  onDependency: (path: string) => void,
): Promise<Corrections | undefined> {
  if (given !== undefined || named === '') return given ?? undefined;
  if (named !== undefined) {
    onDependency(named);
    return readCorrections(named);
  }
  const config = await nearestConfig(dirname(spelledAsOnDisk(file.source.request.path)));
  for (const path of config ? correctionsNamedIn(config) : []) {
    onDependency(path);
    // A file whose first line cannot be read may be this test set's, so its error is not passed over.
    const header = existsSync(path) ? await readHeader(path) : undefined;
    const key = header?.testSet && findKey(file.dataset, header.key, file.source.id);
    if (key && (await testSetDigest(file, key)) === header.testSet) return readCorrections(path);
  }
  return undefined;
}

/**
 * Equal for runs that have the same keys with the same truths, in any order. It is `undefined` for a pass rate whose file
 * holds nothing of the examples but ids, which two test sets may well share.
 */
export async function testSetDigest(file: EvaluatedFile, key: Field): Promise<string | undefined> {
  const truthAt = await truthHashes(file, key);
  if (!truthAt) return undefined;
  const keys = await textHashes(file.dataset, key, file.source.job);
  const sums = new Uint32Array(2);
  keys.forEach((hash, row) => {
    const truth = truthAt(row) || 0;
    for (let part = 0; part < sums.length; part++)
      sums[part] += mixHash(mixHash(mixHash(part + 1, hash || 0), truth), part);
  });
  return Buffer.from(sums.buffer).toString('hex');
}

async function truthHashes(file: EvaluatedFile, key: Field): Promise<((row: number) => number) | undefined> {
  const { dataset, evaluation } = file;
  const { labels } = dataset;
  if (!labels) {
    const [truths] = evaluation.pairWith(evaluation, [0, 0]).truthColumns();
    return (row) => truths[row];
  }
  if (labels.holds !== 'verdict') return (row) => hashKey([labels.columns[0].at(row)].flat().sort().join('\0'));
  const texts = exampleTexts(dataset);
  const question = texts.find(({ name }) => name === key.name) ?? texts.at(0);
  const hashes = question && (await textHashes(dataset, question, file.source.job));
  return hashes && ((row) => hashes[row]);
}
