import { sumOf } from '../../core/counts';
import type { Examples } from '../../dataset/examples';
import { countsBlankAsWrong } from '../../dataset/missing';
import { EXCLUDED, KEPT } from '../../dataset/selection';
import { COUNT_AS_WRONG } from '../../dataset/skipped';
import { labelOf } from '../../read/cells/label';
import type { Filter } from '../../shared/filter';
import type { ReadOptions } from '../../shared/options';
import { problem, type Problem } from '../../shared/problem';
import { plural, quote, quoteList } from '../../shared/text';
import {
  areClassesSettled,
  betterClassMap,
  classesIn,
  crossCounts,
  mismatchQuestion,
  mismatchText,
  type ClassMap,
  type ClassOf,
} from '../classification/agreement';
import type { ClassData } from '../classification/class-data';
import { present, type LabelColumn } from '../classification/labels';
import { sampleSize, topColumnOf } from './score-classes';

// Warnings that compare the predicted classes with the truth's.

/** Asks if the models' classes fit the truth's far better another way. It warns if only some do, since a map is for all. */
export function mismatchedModels(data: ClassData, readOptions: ReadOptions): Problem[] {
  if (areClassesSettled(readOptions)) return [];
  const { status } = data.selection;
  const models = betterMaps(data, status);
  const mismatched = models.filter(({ map }) => map.length > 0);
  // A filter may keep just the rows that a model gets wrong. If the classes fit in the whole file, a warning is enough.
  const fitUnfiltered = () =>
    Boolean(readOptions.where?.length) &&
    betterMaps(
      data,
      status.map((state) => (state === EXCLUDED ? KEPT : state)),
    ).every(({ map }) => map.length === 0);
  if (mismatched.length > 0 && mismatched.length === models.length && !fitUnfiltered())
    throw mismatchQuestion(models[0].name, [...new Map(mismatched.flatMap(({ map }) => map))]);
  return mismatched.map(({ name, map }) =>
    problem('class-mismatch', `${mismatchText(name, map)}; write both with the same labels.`),
  );
}

/** For each model, the renaming that fits the kept rows far better, if there is one. */
function betterMaps(data: ClassData, status: Uint8Array): { name: string; map: ClassMap }[] {
  const { truth, predicted, sets } = data;
  const mapFor = (answerAt: ClassOf, writtenAs: (label: string) => string, rows?: number): ClassMap =>
    betterClassMap(crossCounts(status, classesIn(truth), answerAt, rows)).map(([answer, label]) => [
      writtenAs(answer),
      label,
    ]);
  return [
    // With two classes, such scores get the warning about inverted scores instead.
    ...[...(data.classes.length > 2 ? sets : [])].map(([columnSet, { name, classes }]) => {
      const topColumn = topColumnOf(columnSet, data);
      const keyOfClass = (label: string) => columnSet.keys[classes.indexOf(label)];
      return { name, map: mapFor((row) => classes[Number(topColumn(row))], keyOfClass, sampleSize(columnSet)) };
    }),
    ...predicted.map((column) => ({
      name: column.name,
      map: mapFor(classesIn(column), (label) => labelOf(column.levels[column.classes.indexOf(label)])),
    })),
  ];
}

/** Names the answers that are neither of the truth's two classes. `predicted` has them as they are written. */
export function invalidAnswers(
  truth: LabelColumn,
  predicted: readonly LabelColumn[],
  { selection, readOptions }: Examples,
): Problem[] {
  const known = present(truth.classes, selection.tally(truth));
  return (known.length === 2 ? predicted : []).flatMap((column) => {
    const counts = selection.tally(column);
    const invalid = present(column.classes, counts).filter((label) => !known.includes(label));
    const isInvalid = new Set<string | undefined>(invalid);
    const rows = sumOf(counts.filter((_, level) => isInvalid.has(column.classes[level])));
    const outcome = countsBlankAsWrong(readOptions) ? 'counts as an error' : 'is never the positive one';
    const message = `${quote(column.name)} answers ${quoteList(invalid, 'or', 3)} in ${plural(rows, 'row')}, which is neither class and ${outcome}.`;
    const fix = countsBlankAsWrong(readOptions) ? undefined : COUNT_AS_WRONG;
    return rows > 0 ? problem('invalid-predictions', message, { fix }) : [];
  });
}

/** A lone negative class, such as -1 beside 0, 1 and 2, usually marks rows without a label if no model predicts it. */
export function unlabelledMark(
  { layout, truth, predicted, sets, selection }: ClassData,
  where: readonly Filter[] = [],
): Problem | undefined {
  const counts = selection.tally(truth);
  const [mark, ...others] = present(truth.classes, counts);
  if (!/^-\d+$/.test(mark) || others.length < 2 || !others.every((label) => /^\d+$/.test(label))) return undefined;
  const answers = [
    ...predicted.flatMap((column) => present(column.classes, selection.tally(column))),
    ...[...sets.values()].flatMap(({ classes }) => classes),
  ];
  if (answers.includes(mark)) return undefined;
  const rows = sumOf(counts.filter((_, level) => truth.classes[level] === mark));
  const filter = { column: layout.truth.name, test: 'is-not', value: mark } as const;
  const message = `${quote(truth.name)} is ${mark} in ${plural(rows, 'row')}, which no model predicts; it is evaluated as a class, but may mark rows without a label.`;
  return problem('unlabelled-rows', message, {
    fix: { kind: 'apply', title: 'Leave them out', readOptions: { where: [...where, filter] } },
  });
}
