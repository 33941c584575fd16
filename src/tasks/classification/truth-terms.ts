import type { Field } from '../../infer/field';
import { inTermsOf } from '../../infer/label-names';
import type { ColumnRoles } from '../../infer/reading';
import type { Cell } from '../../read/cells/cell';
import { cellText } from '../../read/cells/text';
import type { ReadOptions } from '../../shared/options';
import { problem, type Problem } from '../../shared/problem';
import { quote } from '../../shared/text';
import type { ScoreColumns } from './score-columns';

// Writes a model's classes as the truth writes them, where the file itself says how the two go together.

/** Returns a function that gives the label of a field's cell, or of an item in it. `undefined` if cells stay as written. */
export function classReaderOf(field: Field, truth: Field): ((cell: Cell) => string) | undefined {
  const classOfCell = field.classReading?.classOf;
  const translate = field === truth ? undefined : inTermsOf(truth);
  return translate ? (cell) => translate((classOfCell ?? cellText)(cell)) : classOfCell;
}

/** Columns that are numbered from 1 have a number that the metadata lacks, and keep their keys. */
export function keyedAsTruth(columnSet: ScoreColumns, truth: Field): ScoreColumns {
  const translate = inTermsOf(truth);
  const beyond = String(truth.place.labelNames?.length);
  if (!translate || columnSet.keys.length < 2 || columnSet.keys.includes(beyond)) return columnSet;
  return { ...columnSet, keys: columnSet.keys.map(translate) };
}

/** The user may choose the positive class by its name or by its number. */
export function withPositiveAsTruth(readOptions: ReadOptions, truth: Field): ReadOptions {
  const translate = inTermsOf(truth);
  const { positive } = readOptions;
  return translate && positive !== undefined ? { ...readOptions, positive: translate(positive) } : readOptions;
}

/** Says which of a file's own rules were applied to its classes. */
export function classRuleNotes({ truth, scores, predicted }: ColumnRoles): Problem[] {
  const messages = [
    ...truth.flatMap(({ name, place: { labelNames } }) => {
      const examples = labelNames?.slice(0, 3).map((label, number) => `${number} is ${quote(label)}`);
      return examples
        ? `The file's metadata names the classes of ${quote(name)}: ${examples.join(', ')}${labelNames?.[3] ? ', and so on' : ''}.`
        : [];
    }),
    ...scores.flatMap(({ place: { namedBy, parent } }) =>
      namedBy && parent
        ? `Each score in ${quote(parent.name)} is for the class at the same position in ${quote(namedBy.names.name)}.`
        : [],
    ),
    ...predicted
      .filter(({ classReading }) => classReading?.by === 'choice')
      .map(({ name }) => `Each answer in ${quote(name)} is read as the letter of the one choice that it names.`),
  ];
  return [...new Set(messages)].map((message) => problem('producer-rule', message));
}
