import { basename } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { parseCorrections, type Corrections } from '../../config/corrections/format';
import { Budget } from '../../read/budget';
import { plural, quote } from '../../shared/text';
import { findKey } from '../corrections/key';
import { matchCorrections, NO_DECISIONS, type Decisions } from '../corrections/match';
import type { EvaluatedFile } from '../evaluated-file';
import type { FileVersion } from '../file-version';
import type { CheckOutcome } from './checks';

/**
 * Both sides of a comparison have today's corrections, so a model could pass by relabelling or excluding its errors. This
 * fails if the corrections differ from those of the base's commit, unless that is allowed.
 */
export async function checkCorrections(
  file: EvaluatedFile,
  commit: FileVersion,
  baseName: string,
  isAllowed: boolean,
): Promise<CheckOutcome[]> {
  const { applied } = file.source;
  const earlier = await correctionsAt(commit, file);
  if (!applied && !earlier) return [];
  const { dataset, source } = file.uncorrected;
  const key = earlier?.header && findKey(dataset, earlier.header.key, source.id);
  const before = key ? await matchCorrections(earlier, dataset, key, source.job) : NO_DECISIONS;
  const { labels, exclusions } = changesBetween(before, applied?.decisions ?? NO_DECISIONS);
  const subject = `The corrections in ${quote(basename((applied?.corrections ?? earlier)?.path ?? ''))}`;
  const changes = [plural(labels, 'label'), ...(exclusions > 0 ? [plural(exclusions, 'exclusion')] : [])].join(' and ');
  const passed = isAllowed || labels + exclusions === 0;
  const advice = passed ? '' : '; have them reviewed, and allow that with --allow-corrections';
  const message = `${subject} have changed ${changes} since ${baseName}${advice}.`;
  return [{ kind: 'corrections', value: labels + exclusions, passed, message }];
}

/** The file that the commit's settings name, or else today's file as the commit had it. */
async function correctionsAt(commit: FileVersion, { source }: EvaluatedFile): Promise<Corrections | undefined> {
  const named = (await commit.settingsFor(source.request.path))?.readOptions.corrections;
  for (const path of [named, source.applied?.corrections.path]) {
    const revision = path && (await commit.revisionOf(path, { budget: new Budget(), copyBytes: Infinity }));
    const bytes = revision && revision.files[0].bytes;
    if (path && bytes) return parseCorrections(path, bytes);
  }
  return undefined;
}

function changesBetween(...sides: readonly [Decisions, Decisions]) {
  const countDiffering = (rows: readonly number[], valueOf: (side: Decisions, row: number) => unknown) =>
    [...new Set(rows)].filter((row) => !isDeepStrictEqual(valueOf(sides[0], row), valueOf(sides[1], row))).length;
  return {
    labels: countDiffering(
      sides.flatMap(({ relabelled }) => relabelled.flatMap((labels) => [...labels.keys()])),
      ({ relabelled }, row) =>
        relabelled.flatMap((labels, column) => (labels.has(row) ? [[column, labels.get(row)]] : [])),
    ),
    exclusions: countDiffering(
      sides.flatMap(({ ofRow }) => [...ofRow.keys()]),
      ({ ofRow }, row) => ofRow.get(row)?.exclude ?? false,
    ),
  };
}
