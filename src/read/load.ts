import type { Choices } from '../shared/choices';
import { Refusal, type ProblemCode } from '../shared/problem';
import { planChecks, type Checks } from './checks';
import type { Field } from './field';
import { filteredFields, filtersOf, findFilters, sampleFiltered, select, type ColumnFilter } from './filters';
import { findIdPair } from './infer/ids';
import { columnsOf, planColumns, type Plan } from './infer/plan';
import type { Job } from './job';
import type { Joined } from './joined';
import { reviseSample, settleSample } from './revise';

/** A plan whose columns are in memory. */
export interface Loaded {
  readonly plan: Plan;
  readonly ids: readonly [Field, Field] | undefined;
  readonly filters: readonly ColumnFilter[];
  readonly checks: Checks;
}

/** Plans from the samples and reads the columns; then plans again if the columns show what the samples did not. */
export async function planAndLoad(joined: Joined, choices: Choices, job: Job): Promise<Loaded> {
  const withTruth = choices.truth === undefined ? (joined.labels ?? joined.predictions) : undefined;
  for (const sheet of joined.sheets) {
    await settleSample(sheet, sheet === withTruth, job);
    await sampleFiltered(sheet, findFilters(joined.fields, choices.where), job);
  }

  for (let attempt = 1; ; attempt++) {
    const ids = joined.labels && findIdPair(joined.predictions.fields, joined.labels.fields, choices.id);
    const filters = findFilters(joined.fields, choices.where);
    const plan = planFiltered(joined, filters, ids ?? [], choices);
    const wanted = columnsOf(plan);
    const used = new Set(wanted.texts.map(({ name }) => name));
    const checks = planChecks(joined, choices, ids?.[0], used);
    const texts = [...wanted.texts, ...checks.texts, ...(ids ?? []), ...filters.map(({ field }) => field)];
    await joined.load({ numbers: [...wanted.numbers, ...checks.numbers], texts }, job);

    let revised = false;
    for (const sheet of joined.sheets) {
      const own = filtersOf(sheet, filters);
      const status = own.length > 0 ? select(sheet.rows, own, (field) => sheet.texts(field)).status : undefined;
      if (await reviseSample(sheet, joined.partOf(wanted, sheet), status)) revised = true;
    }
    if (!revised || attempt === MOST_ATTEMPTS) return { plan, ids, filters, checks };
  }
}

const MOST_ATTEMPTS = 3;
const QUESTIONS: readonly ProblemCode[] = ['no-truth', 'no-predictions', 'ambiguous-columns'];

/**
 * The plan for the rows that pass the filters. The other rows have a say only where these cannot tell: where they
 * leave a question, or have a single class of what is otherwise the truth, which any feature would then outrank.
 */
function planFiltered(joined: Joined, filters: readonly ColumnFilter[], ids: readonly Field[], choices: Choices): Plan {
  const planWith = ([predictions, ...others]: readonly (readonly Field[])[]) =>
    planColumns({ predictions, labels: others.at(0), ids }, choices);
  const all = joined.sheets.map(({ fields }) => fields);
  if (filters.length === 0) return planWith(all);

  const kept = joined.sheets.map((sheet) => filteredFields(sheet, filters));
  const [ofKept, ofAll] = [kept, all].map((fields) => orRefusal(() => planWith(fields)));
  if (ofKept instanceof Refusal) {
    if (ofAll instanceof Refusal || !QUESTIONS.includes(ofKept.problem.code)) throw ofKept;
    return ofAll;
  }
  if (ofAll instanceof Refusal || ofAll.kind !== 'classes' || ofKept.kind !== 'classes') return ofKept;
  const truth = kept.at(-1)?.find(({ name }) => name === ofAll.truth.name);
  return truth !== ofKept.truth && truth?.levels.length === 1 ? ofAll : ofKept;
}

function orRefusal(plan: () => Plan): Plan | Refusal {
  try {
    return plan();
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}
