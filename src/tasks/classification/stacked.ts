import type { Field, StackedModel } from '../../infer/field';
import type { ScoreColumns } from './score-columns';

/**
 * Repeats a file's models for each model whose rows are stacked. The first is named after the stacked model alone, and
 * any others after their columns too, as in `forest (y_pred)`.
 */
export function forEachStacked<T>(
  stacked: readonly string[] | undefined,
  models: readonly T[],
  isFirstKind: boolean,
  copy: (model: T, modelOf: (ownName: string) => StackedModel) => T,
): readonly T[] {
  if (!stacked) return models;
  return models.flatMap((model, place) =>
    stacked.map((name, index) =>
      copy(model, (columnName) => ({ index, name: isFirstKind && place === 0 ? name : `${name} (${columnName})` })),
    ),
  );
}

export function stackedScores(columnSet: ScoreColumns, modelOf: (ownName: string) => StackedModel): ScoreColumns {
  const model = modelOf(columnSet.name);
  return { ...columnSet, name: model.name, fields: columnSet.fields.map((field) => field.ofModel(model)) };
}

export function stackedField(field: Field, modelOf: (ownName: string) => StackedModel): Field {
  return field.ofModel(modelOf(field.name));
}
