import type { Field } from '../read/field';
import type { LabelColumns } from '../read/infer/multilabel';
import type { Plan } from '../read/infer/plan';

/** One field, or with several labels perhaps one for each. */
export function truthFields(plan: Plan): readonly Field[] {
  return plan.kind === 'classes' ? [plan.truth] : fieldsOf(plan.truth);
}

export function predictedFields(plan: Plan): readonly Field[] {
  return plan.kind === 'classes' ? plan.predicted : plan.predicted.flatMap(fieldsOf);
}

function fieldsOf(columns: LabelColumns): readonly Field[] {
  return 'list' in columns ? [columns.list] : columns.fields;
}
