import { sumOf } from '../../core/counts';
import { chanceError } from '../../core/curve';
import type { Examples } from '../../dataset/examples';
import { mentions } from '../../infer/vocabulary';
import { labelOf } from '../../read/cells/label';
import { note, question, type Problem } from '../../shared/problem';
import { quote } from '../../shared/text';
import { classesIn, crossCounts } from '../classification/agreement';
import type { ClassData } from '../classification/class-data';
import { present, type LabelColumn } from '../classification/labels';
import { classNamedBy, conventionalPositive } from '../classification/positive';

// Outlier detectors write -1 for an outlier and 1 for an inlier. Other models write -1 for the negative class.

/** Reads predicted labels of -1 and 1 against a truth such as 0 and 1, whose positive class may be the outliers. */
export function withOutliersRead(
  truth: LabelColumn,
  columns: readonly LabelColumn[],
  { selection, readOptions }: Examples,
): { predicted: readonly LabelColumn[]; notes: Problem[] } {
  const known = present(truth.classes, selection.tally(truth));
  const positive = known.length === 2 && !known.includes('-1') ? conventionalPositive(known) : undefined;
  const negative = known.find((label) => label !== positive);
  const notes: Problem[] = [];
  if (!positive || !negative || readOptions.map?.length || readOptions.asWritten) return { predicted: columns, notes };

  const predicted = columns.map((column) => {
    const written = column.levels.map(labelOf);
    const answers = present(
      written.map((label) => label || undefined),
      selection.tally(column),
    );
    if (answers.length === 0 || answers.some((label) => label !== '-1' && label !== '1')) return column;
    const counts = crossCounts(selection.status, classesIn(truth), (row) => written[column.codes[row]]);
    const [ofPositives, ofNegatives] = [positive, negative].map((label) => {
      const [minus, plus] = ['-1', '1'].map((answer) => counts.get(label)?.get(answer) ?? 0);
      return { rows: minus + plus, flagged: minus / (minus + plus) };
    });
    // In standard errors, how much more often the positives get -1 than the negatives do.
    const lead = (ofPositives.flagged - ofNegatives.flagged) / 2 / chanceError(ofPositives.rows, ofNegatives.rows);
    const areRare = ofPositives.rows < ofNegatives.rows;
    const isNamed = mentions(truth.name, 'outlier') && answers.includes('-1');
    if (lead < -2 || !(areRare || isNamed) || ofNegatives.rows < MIN_ROWS) return column;

    const asOutliers = [
      ['-1', positive],
      ['1', negative],
    ] as const;
    const name = quote(column.name);
    if (lead < 2 && !isNamed)
      throw question(
        'inverted-scores',
        `${name} could be an outlier detector's, which writes -1 for an outlier and 1 for an inlier; say which is meant.`,
        [
          { title: `-1 stands for ${quote(positive)}`, readOptions: { map: asOutliers } },
          { title: `1 stands for ${quote(positive)}`, readOptions: { asWritten: true } },
        ],
      );
    const fix = { kind: 'apply', title: 'Take it as written', readOptions: { asWritten: true } } as const;
    notes.push(
      note('inverted-scores', `${name} is read as an outlier detector's, so its -1 stands for ${quote(positive)}.`, {
        fix,
      }),
    );
    return { ...column, classes: written.map((label) => new Map<string, string>(asOutliers).get(label)) };
  });
  return { predicted, notes };
}

/** Fewer rows cannot show which class is the rare one. */
const MIN_ROWS = 15;

/** In a truth of -1 and 1, a rare -1 marks the outliers, which are what is to be found. It asks if -1 is only fairly rare. */
export function outlierClass({
  truth,
  selection,
  classes,
  layout,
  sign,
}: ClassData): { positive: string; note: Problem } | undefined {
  if (classes.join() !== '-1,1' || classNamedBy(layout.scores, classes) !== undefined) return undefined;
  const counts = selection.tally(truth);
  const [outliers, rows] = [sumOf(counts.filter((_, level) => truth.classes[level] === '-1')), sumOf(counts)];
  if (rows < MIN_ROWS || outliers >= rows / 3) return undefined;
  const name = quote(truth.name);
  // A lone score may rise with either class.
  const hasLoneScore = layout.scores.some(({ fields }) => fields.length === 1);
  if (!hasLoneScore && (outliers <= rows / 10 || mentions(truth.name, 'outlier'))) {
    const fix = { kind: 'apply', title: 'Use "1"', readOptions: { positive: '1' } } as const;
    const message = `-1 is the positive class, because it is rare in ${name}, as outliers are.`;
    return { positive: '-1', note: note('guessed-positive', message, { fix }) };
  }
  const lower = {
    title: '-1 is positive, and has lower scores',
    readOptions: { positive: '-1', lowerIsPositive: true },
  };
  throw question(
    'guessed-positive',
    `-1 is the rarer class in ${name}, so it may mark the outliers; choose the positive class.`,
    [
      ...(hasLoneScore && sign === 1 ? [lower] : []),
      { title: '-1 is positive', readOptions: { positive: '-1' } },
      { title: '1 is positive', readOptions: { positive: '1' } },
    ],
  );
}
