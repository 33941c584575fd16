import { LEFT_OUT } from '../core/sorted-scores';
import type { Dataset } from '../dataset/dataset';
import { requireField } from '../infer/names';
import type { Job } from '../read/job';
import { problem, type Problem } from '../shared/problem';
import { plural, quote } from '../shared/text';
import type { Predictions } from '../tasks/task';

/** Reads the columns that goals take their costs from. A cost that is missing or negative counts as 0, with a warning. */
export async function loadCosts({ tables }: Dataset, predictions: Predictions, names: readonly string[], job: Job) {
  const fields = names.map((name) => requireField(tables.fields, name, undefined));
  await tables.load({ numbers: fields }, job);
  const problems: Problem[] = [];
  const columns = fields.map((field, index) => {
    const evaluated = predictions.evaluatedRows();
    let missing = 0;
    const values = tables.numbers(field).map((cost, row) => {
      if (cost >= 0 && cost < Infinity) return cost;
      if (evaluated[row] !== LEFT_OUT) missing++;
      return 0;
    });
    const message = `${plural(missing, 'row has', 'rows have')} no cost of 0 or more in ${quote(field.name)}, so an error there costs nothing.`;
    if (missing > 0) problems.push(problem('missing-costs', message));
    return [names[index], values] as const;
  });
  return { costs: new Map(columns), problems };
}
