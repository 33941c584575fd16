import type { ReadOptions } from '../../shared/options';
import { InputError, problem, type Problem } from '../../shared/problem';
import { quote, quoteList } from '../../shared/text';
import {
  addCount,
  areClassesSettled,
  betterClassMap,
  mismatchQuestion,
  mismatchText,
  type CrossCounts,
} from '../classification/agreement';
import { RIGHT } from '../items/matched';
import { forEachOverlap, WRONG_BOUNDARY, type SpanList, type SpansData, type SpansModel } from './data';
import type { SpanColumns } from './source';

/** Two sets of spans that share no type are not a truth and its prediction. */
export function typeProblems(
  data: SpansData,
  { name, truth, predicted: spans }: SpansModel,
  columns: SpanColumns,
  readOptions: ReadOptions,
): Problem[] {
  const { labels } = data;
  const [actual, predicted] = [new Set(truth.labels), new Set(spans.labels)];
  if (actual.size === 0)
    return [
      problem('one-class', 'The truth has no spans, so recall is undefined.', {
        fix: { kind: 'choose', what: 'truth' },
      }),
    ];
  if (predicted.size === 0) return [];
  const isOneBareFile =
    columns.truth.field.place.table === columns.predicted[0].field.place.table &&
    columns.truth.field.place.header === '';
  const sharesTypes = [...predicted].some((type) => actual.has(type));
  if (areClassesSettled(readOptions) && sharesTypes) return [];
  const map =
    areClassesSettled(readOptions) || (isOneBareFile && !sharesTypes) ? [] : betterClassMap(typeCounts(data, spans));
  if (map.length > 0 && data.models.length === 1) throw mismatchQuestion(name, map);
  if (map.length > 0) return [problem('class-mismatch', `${mismatchText(name, map)}; write both with the same names.`)];
  if (!sharesTypes) {
    const [predictedTypes, other] = [predicted, actual].map((set) =>
      quoteList(
        [...set].map((type) => labels[type]),
        'and',
        3,
      ),
    );
    const message = `${quote(name)} has types such as ${predictedTypes}, but the truth has ${other}`;
    if (isOneBareFile)
      throw new InputError('no-truth', `${message}; choose the file with the true tags.`, {
        fix: { kind: 'labels-file' },
      });
    return [problem('class-mismatch', `${message}; write both with the same names.`)];
  }
  if (columns.truth.layout !== 'offsets') return [];
  const [right, nearly] = [RIGHT, WRONG_BOUNDARY].map(
    (wanted) => spans.outcomes.filter((outcome) => outcome === wanted).length,
  );
  const message = `Most spans of ${quote(name)} overlap a true span without matching its ends; check that both sides count the same units, and that "end" is exclusive in both.`;
  return nearly >= 10 && nearly > 10 * right ? [problem('class-mismatch', message)] : [];
}

/** The predicted spans that have the ends of a true one, by its type and then by theirs. */
function typeCounts({ labels, spans: truth }: SpansData, spans: SpanList): CrossCounts {
  const pairs = new Map<number, number>();
  forEachOverlap(truth, spans, (actual, span) => {
    if (truth.starts[actual] !== spans.starts[span] || truth.ends[actual] !== spans.ends[span]) return;
    const pair = truth.labels[actual] * labels.length + spans.labels[span];
    pairs.set(pair, (pairs.get(pair) ?? 0) + 1);
  });
  const counts = new Map<string, Map<string, number>>();
  for (const [pair, count] of pairs)
    addCount(counts, labels[Math.floor(pair / labels.length)], labels[pair % labels.length], count);
  return counts;
}
