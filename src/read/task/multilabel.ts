import { LEFT_OUT } from '../../core/ranking';
import type { Problem } from '../../shared/problem';
import type { TextColumn } from '../builders';
import { compareLabels, keyOf, labelOf, labelsIn } from '../cells/label';
import type { Field } from '../field';
import type { Group } from '../infer/groups';
import { nameOf, type LabelColumns, type MultilabelColumns } from '../infer/multilabel';
import { sideOf } from '../infer/words';
import { labelsModel } from './binary';
import { areProbabilities, classScoresOf } from './class-scores';
import type { Context } from './classes';
import { checkClassCount } from './labels';
import { matchColumns } from './match';
import { multiclassTask } from './multiclass';
import { givenClass } from './positive';
import { KEPT } from './selection';
import type { BinaryModel, BinaryTask, MulticlassTask, MultilabelTask, Task } from './task';

/** The task of a file with any number of labels a row. One-hot labels with scores that compete are multiclass. */
export async function multilabelTask(
  plan: MultilabelColumns,
  context: Context,
): Promise<{ task: Task; problems: Problem[] }> {
  const { columns, selection, choices } = context;
  const spelling = new Map<string, string>();
  const [truth, ...predicted] = [plan.truth, ...plan.predicted].map((own) => flagsOf(own, context, spelling));
  for (const field of plan.scores.flatMap(({ fields }) => fields)) selection.skipNaN(field, columns.numbers(field));
  await context.settle();

  const classes = [
    ...new Set([truth, ...predicted].flatMap((flags, index) => (index === 0 || !flags.group ? flags.labels() : []))),
  ];
  if (!truth.group) classes.sort(compareLabels);
  checkClassCount(classes.length, nameOf(plan.truth));
  const problems: Problem[] = [];
  const match = (group: Group) => {
    const matched = matchColumns(group, classes);
    if (matched.doubt) problems.push(matched.doubt);
    return matched.classes;
  };
  const scored = plan.scores.map((group) => ({ group, classes: match(group) }));
  const flagged = predicted.map((flags) => ({ flags, classes: flags.group && match(flags.group) }));
  const sign = choices.lowerIsPositive ? -1 : 1;

  const binary = (index: number): BinaryTask => {
    const label = classes[index];
    const labelled = flagged.map(({ flags, classes: own }) => flags.sidesOf(own ? own.indexOf(label) : label));
    const models = scored.map(({ group, classes: own }): BinaryModel => {
      const field = group.fields.at(own.includes(label) ? own.indexOf(label) : Infinity);
      if (!field) return labelsModel(group.name, new Uint8Array(selection.status.length));
      return {
        name: group.name,
        kind: field.says('margin') ? 'margin' : 'score',
        scores: { values: columns.numbers(field), sign, type: field.place.type },
      };
    });
    models.push(...labelled.map((sides, model) => labelsModel(nameOf(plan.predicted[model]), sides)));
    return {
      kind: 'binary',
      truth: truth.sidesOf(truth.group ? index : label),
      positive: label,
      negative: undefined,
      models,
      reference: labelled.at(0),
    };
  };

  const compete = ({ fields }: Group) =>
    fields[0].says('margin') ||
    areProbabilities(
      fields.map((field) => columns.numbers(field)),
      selection.status,
    );
  const oneHot =
    truth.group && predicted.length === 0 && plan.scores.every(compete)
      ? oneHotColumn(truth, classes, selection.status)
      : undefined;
  let task: MulticlassTask | MultilabelTask;
  if (oneHot) {
    const sets = scored.map(({ group, classes: own }) => classScoresOf(group, own, columns, selection.status, sign));
    problems.push(...sets.flatMap(({ note }) => note ?? []));
    task = multiclassTask({
      truth: { ...oneHot, name: nameOf(plan.truth), classes: oneHot.levels },
      sets,
      predicted: [],
      classes,
      selection,
      sign,
    });
  } else {
    task = {
      kind: 'multilabel',
      classes,
      models: [...plan.scores, ...plan.predicted].map((own) => ({ name: nameOf(own) })),
      binary,
    };
  }
  const { positive } = choices;
  return {
    task: positive === undefined ? task : task.binary(task.classes.indexOf(givenClass(positive, task.classes))),
    problems,
  };
}

/** Which rows have which labels. */
interface Flags {
  readonly group: Group | undefined;
  labels(): string[];
  /** By the index of a group's column, or by a label for lists. */
  sidesOf(which: number | string): Uint8Array;
}

function flagsOf(own: LabelColumns, { columns, selection }: Context, spelling: Map<string, string>): Flags {
  const recode = (column: TextColumn, sides: readonly number[]) =>
    selection.recode(new Uint8Array(column.codes.length), column, sides, LEFT_OUT);
  if ('list' in own) {
    const column = columns.texts(own.list);
    const spelled = (label: string) => spelling.get(keyOf(label)) ?? (spelling.set(keyOf(label), label), label);
    const lists = column.levels.map((level) => labelsIn(level)?.map(spelled));
    selection.skipLevels(
      own.list,
      column,
      lists.map((list) => list === undefined),
      'a list of labels',
    );
    return {
      group: undefined,
      labels: () => {
        const counts = selection.tally(column);
        return lists.flatMap((list, level) => (counts[level] > 0 ? (list ?? []) : []));
      },
      sidesOf: (label) =>
        recode(
          column,
          lists.map((list) => Number(list?.includes(String(label)) ?? false)),
        ),
    };
  }
  const sidesByLevel = (field: Field) => columns.texts(field).levels.map((level) => sideOf(keyOf(labelOf(level))));
  for (const field of own.fields) {
    selection.skipLevels(
      field,
      columns.texts(field),
      sidesByLevel(field).map((side) => side === 0),
      '0 or 1',
    );
  }
  return {
    group: own,
    labels: () => own.keys.map(labelOf),
    sidesOf(index) {
      const field = own.fields[Math.max(0, Number(index))];
      return recode(
        columns.texts(field),
        sidesByLevel(field).map((side) => Number(side > 0 && Number(index) >= 0)),
      );
    },
  };
}

/** The truth as one column of classes, if every row has exactly one label. */
function oneHotColumn(truth: Flags, classes: readonly string[], status: Uint8Array): TextColumn | undefined {
  const codes = new Int32Array(status.length).fill(-1);
  for (let index = 0; index < classes.length; index++) {
    const sides = truth.sidesOf(index);
    for (let row = 0; row < codes.length; row++) {
      if (sides[row] !== 1) continue;
      if (codes[row] >= 0) return undefined;
      codes[row] = index;
    }
  }
  return codes.every((code, row) => code >= 0 || status[row] !== KEPT) ? { codes, levels: classes } : undefined;
}
