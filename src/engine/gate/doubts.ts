import type { MetricLimit } from '../../config/settings';
import { valueAt } from '../../shared/metrics';
import type { ReadOptions } from '../../shared/options';
import type { Problem, ProblemCode } from '../../shared/problem';
import type { Result } from '../../shared/result';
import type { CheckOutcome } from './checks';
import { isOfTheFile, measureOf } from './metric-path';

// Which warnings put a number in doubt, and which settings answer them. A note is never a doubt, and an error stops the
// check by itself.

/** What the user has said, and what the check is about. */
export interface Answers {
  readonly readOptions: ReadOptions;
  readonly limits: readonly MetricLimit[];
  /** The metrics with a limit on their drop; `undefined` without a base. */
  readonly drops: readonly string[] | undefined;
  readonly allowNewRows: boolean;
  readonly result: Result;
}

/** One failure for each doubt that no setting answers. */
export function checkDoubts(problems: readonly Problem[], side: keyof Meaning, answers: Answers): CheckOutcome[] {
  const messages = problems.flatMap((found) =>
    found.severity === 'warning' ? (MEANINGS[found.code][side]?.(answers, found) ?? []) : [],
  );
  return [...new Set(messages)].map((message) => ({ kind: 'reading', passed: false, message }));
}

/** Returns the message of the failure, or `undefined` if the doubt is answered. */
type Doubt = (answers: Answers, found: Problem) => string | undefined;

/** A fault of a base is a doubt only where it could make the base look worse than it was, and so easy to match. */
interface Meaning {
  readonly inFile: Doubt | undefined;
  readonly inBase: Doubt | undefined;
}

const NO_DOUBT: Meaning = { inFile: undefined, inBase: undefined };

const onlyInFile = (inFile: Doubt): Meaning => ({ inFile, inBase: undefined });
const onlyInBase = (inBase: Doubt): Meaning => ({ inFile: undefined, inBase });

/** For a warning that is no longer reported once it is answered. */
const always =
  (message: string): Doubt =>
  () =>
    message;

const unlessAsWritten =
  (message: string): Doubt =>
  ({ readOptions }) =>
    readOptions.asWritten ? undefined : `${message}, or say that it is meant so with --as-written.`;

const misreadBase = (cause: string, advice: string) =>
  unlessAsWritten(`The base ${cause}, so anything might pass; ${advice}`);

const WITHOUT_COMMIT =
  'commit that file or a DVC pointer to it, or check the old predictions out under another name and compare with --base FILE.';

const MEANINGS: Readonly<Record<ProblemCode, Meaning>> = {
  'skipped-rows': onlyInFile(({ limits }) =>
    hasLimit(limits, 'max', 'skippedRows')
      ? undefined
      : 'Rows were left out, and may be the hard ones; correct them, count missing predictions as errors with --missing wrong, or allow some with --max skippedRows=N.',
  ),
  'unmatched-ids': {
    inFile: (answers) =>
      allowsUnmatched(answers) ? undefined : `Not every label has a prediction, or the other way round; ${PAIR_ALL}`,
    // Labels that have grown since leave some of their rows without a prediction in the base.
    inBase: (answers, { fix }) =>
      allowsUnmatched(answers) || (answers.allowNewRows && fix?.kind === 'labels-file')
        ? undefined
        : `The ids of the base do not all meet those of its labels; ${PAIR_ALL}`,
  },
  'duplicate-ids': onlyInFile((answers, found) =>
    // Without a fix, it is about a document that one query lists twice, which no filter or group changes.
    found.fix
      ? 'An example is counted more than once; say that its rows belong together with --group ID, keep one of them with --where COL=VALUE, or tell runs apart with --model-column COL.'
      : unlessAsWritten(
          'A list repeats documents, as it would if it held two runs; tell runs apart with --model-column COL',
        )(answers, found),
  ),
  'missing-dates': onlyInFile(({ limits, drops = [] }) =>
    [...limits.map(({ metric }) => metric), ...drops].some((metric) => metric.startsWith('perDay.'))
      ? 'Rows without a date count for no day; write their dates, or leave them out with --where COL!=.'
      : undefined,
  ),
  'one-class': onlyInFile(oneClassDoubt),
  'mixed-splits': onlyInFile(
    unlessAsWritten('Training rows may be among those evaluated; keep the held-out ones with --where COL=VALUE'),
  ),
  'grouped-rows': onlyInFile(
    unlessAsWritten('Rows that belong together are counted apart; name their column with --group COL or --query COL'),
  ),
  'stacked-models': {
    inFile: always(
      'Several models are pooled, so a good one may hide a bad one; check them apart with --where COL=VALUE or --model-column COL, or say that they are one with --model-column "".',
    ),
    inBase: always(
      'The base pools several models, so anything might pass; keep one with --where COL=VALUE, or say that they are one with --model-column "".',
    ),
  },
  'unlabelled-rows': onlyInFile(
    unlessAsWritten('A class may only mark rows without a label; leave them out with --where COL!=VALUE'),
  ),
  'stray-quote': onlyInFile(unlessAsWritten('A stray quote leaves the rows in doubt; correct the quoting')),

  'guessed-columns': {
    inFile: unlessAsWritten(
      'Part of the reading was guessed; state it with --truth, --score, --predicted, --id or --map',
    ),
    inBase: misreadBase('was read by a guess', 'state its reading with --truth, --score, --predicted, --id or --map'),
  },
  // A base takes the positive class of the file.
  'guessed-positive': onlyInFile(
    always('The positive class was guessed from the file under test; name it with --positive LABEL.'),
  ),
  'unreadable-predictions': {
    inFile: always(
      'A prediction could not be evaluated, and may be the one that failed; correct it, or name the columns to check with --score or --predicted.',
    ),
    inBase: always(
      'A prediction of the base could not be evaluated; name the columns to compare with --score or --predicted.',
    ),
  },
  'copied-truth': onlyInFile(
    always('The prediction may be a copy of the truth; if it is not, name it with --predicted or --score.'),
  ),
  'inverted-scores': {
    inFile: unlessAsWritten('The scores seem to run the other way; set their direction with --lower-is-positive'),
    inBase: misreadBase('does worse than guessing', 'set its direction with --lower-is-positive'),
  },
  'odd-scores': onlyInFile(unlessAsWritten('Some scores are unlike the others, and may mark failures; correct them')),
  'invalid-predictions': onlyInFile(({ readOptions }) =>
    readOptions.missing === 'skip'
      ? 'Some predictions are no class at all, and count as negative; count them as errors with --missing wrong.'
      : undefined,
  ),
  'class-mismatch': {
    inFile: unlessAsWritten("The predictions seem not to use the truth's classes; pair them with --map PREDICTED=TRUE"),
    inBase: misreadBase('seems to number its classes differently', 'correct its labels'),
  },
  'box-format': {
    inFile: unlessAsWritten('The boxes seem to be written another way; name it with --box-format FORMAT'),
    inBase: misreadBase('seems to write its boxes differently', 'correct its boxes'),
  },
  'span-offsets': {
    inFile: unlessAsWritten('The offsets seem to count another way; name it with --offset-unit or --span-ends'),
    inBase: misreadBase('seems to count its offsets differently', 'correct its offsets'),
  },
  'token-level': onlyInFile(
    unlessAsWritten('Tags are judged by token, which flatters them; judge whole spans with --task spans'),
  ),
  'truncated-predictions': onlyInFile(unlessAsWritten('Some sentences lack their last tags; write all of them')),
  'tokens-differ': {
    inFile: unlessAsWritten('The tokens are not those of the labels; write the same sentences to both files'),
    inBase: misreadBase('has other tokens than its labels', 'write the same sentences to both files'),
  },
  // No setting answers it, because the samples that are missing may be the ones that fail.
  'incomplete-log': {
    inFile: always('The log is unfinished or has samples that ended in an error; finish or retry the run.'),
    inBase: always(
      'The log of the base is unfinished or has samples that ended in an error, so anything might pass; compare with a complete run.',
    ),
  },

  'missing-costs': onlyInFile(
    unlessAsWritten('Errors on some rows cost nothing; give them a cost, leave them out with --where "COL>=0"'),
  ),
  'duplicate-setting': onlyInFile(
    always('A key of cutoff.json is written twice, and may hide a limit; merge the two.'),
  ),
  'unused-option': onlyInFile(always('A setting that was asked for does not apply; correct or remove it.')),
  'missing-validation': onlyInBase(
    always(`The commit lacks the validation file, so the threshold that it shipped with is unknown; ${WITHOUT_COMMIT}`),
  ),
  'missing-from-commit': onlyInBase(
    always(`The base cannot be judged as it shipped, because its commit lacks a file; ${WITHOUT_COMMIT}`),
  ),

  // These already count against the model.
  'never-predicted': NO_DOUBT,
  'never-true': NO_DOUBT,
  // The comparison with the base fails on these by itself.
  'truth-differs': NO_DOUBT,
  'worse-at-threshold': NO_DOUBT,

  // Notes. `limits.ts` fails the limits that `recall-by-construction` is about.
  'recall-by-construction': NO_DOUBT,
  'unanswerable-queries': NO_DOUBT,
  'producer-rule': NO_DOUBT,
  'summary-rows': NO_DOUBT,
  'stale-corrections': NO_DOUBT,
  'detection-cap': NO_DOUBT,
  'cut-scores': NO_DOUBT,
  'unlisted-images': NO_DOUBT,
  'missing-groups': NO_DOUBT,
  'unused-weights': NO_DOUBT,
  'unused-columns': NO_DOUBT,
  'missing-as-wrong': NO_DOUBT,
  'missing-filter-value': NO_DOUBT,
  'few-positives': NO_DOUBT,
  'below-baseline': NO_DOUBT,
  miscalibrated: NO_DOUBT,
  'confidence-score': NO_DOUBT,
  softmax: NO_DOUBT,

  // Errors.
  unreadable: NO_DOUBT,
  empty: NO_DOUBT,
  'over-limit': NO_DOUBT,
  'bad-option': NO_DOUBT,
  'bad-config': NO_DOUBT,
  'bad-corrections': NO_DOUBT,
  'unknown-column': NO_DOUBT,
  'unknown-label': NO_DOUBT,
  'no-truth': NO_DOUBT,
  'no-predictions': NO_DOUBT,
  'ambiguous-columns': NO_DOUBT,
  'not-classification': NO_DOUBT,
  'row-mismatch': NO_DOUBT,
  'no-image-size': NO_DOUBT,
  'not-boxes': NO_DOUBT,
  'self-hits': NO_DOUBT,
  'goal-unreachable': NO_DOUBT,
  'check-failed': NO_DOUBT,
  'no-base': NO_DOUBT,
  'not-comparable': NO_DOUBT,
  unwritable: NO_DOUBT,
  changing: NO_DOUBT,
  cancelled: NO_DOUBT,
  'internal-error': NO_DOUBT,
};

const PAIR_ALL =
  'write the same rows to both files, or leave the others out with --missing skip and say how many must remain with --min rows=N.';

function allowsUnmatched({ readOptions, limits }: Answers): boolean {
  return readOptions.missing === 'skip' && hasLimit(limits, 'min', 'rows');
}

function hasLimit(limits: readonly MetricLimit[], kind: MetricLimit['kind'], metric: string): boolean {
  return limits.some((limit) => limit.kind === kind && limit.metric === metric);
}

const OF_POSITIVES = ['recall', 'tp', 'fn'];
const OF_NEGATIVES = ['specificity', 'tn', 'fp'];

/** With one class, only the metrics of that class alone mean anything, and no verdict does. */
function oneClassDoubt({ result, limits, drops }: Answers): string | undefined {
  const hasPositives = typeof valueAt(result.models[0], 'recall') === 'number';
  const meaningful = hasPositives ? OF_POSITIVES : OF_NEGATIVES;
  const metrics = [...limits.map(({ metric }) => metric), ...(drops ?? [])];
  const other = metrics.find((metric) => !isOfTheFile(metric) && !meaningful.includes(measureOf(metric)));
  if (other === undefined && drops?.length !== 0) return undefined;
  const [flag, count] = [other === undefined ? '--max-drop' : '--max', hasPositives ? 'fn' : 'fp'];
  return `The truth has only ${hasPositives ? 'positives' : 'negatives'}, so ${other ?? 'a verdict'} says nothing about the model; choose another truth with --truth COL, or limit only the errors that it can show, as with ${flag} ${count}=N.`;
}
