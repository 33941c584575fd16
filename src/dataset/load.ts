import type { Field } from '../infer/field';
import { findId, findIdPair } from '../infer/ids';
import { findField } from '../infer/names';
import { producerRules } from '../infer/producers';
import type { Job } from '../read/job';
import type { ReadOptions } from '../shared/options';
import { override } from '../shared/override';
import { InputError, type ProblemCode } from '../shared/problem';
import { addContradictingRows, completeSample } from './extend-sample';
import {
  filteredFields,
  filtersOf,
  findFilters,
  sampleFiltered,
  select,
  wantedByFilters,
  type ColumnFilter,
} from './filters';
import { findGroupField } from './grouping';
import type { JoinedTables } from './joined-tables';
import type { Plan, SampledColumns } from './plan';
import { planChecks, type RowChecks } from './row-checks';
import { findModelColumn, type ModelColumn } from './stacked-models';
import { unusedPredictions } from './unused-predictions';
import { findWeightFields, unusedWeightNotes, type WeightFields } from './weights';

/** Chooses a task for the sampled columns. */
export type Planner<T> = (columns: SampledColumns, readOptions: ReadOptions) => Plan<T>;

interface Planned<T> extends WeightFields {
  readonly plan: Plan<T>;
}

/** A plan whose columns are in memory. */
export interface Loaded<T> extends Planned<T> {
  readonly ids: readonly [Field, Field] | undefined;
  readonly filters: readonly ColumnFilter[];
  readonly checks: RowChecks;
  readonly group: Field | undefined;
  readonly modelColumn: ModelColumn | undefined;
}

const MAX_ATTEMPTS = 3;

/** Plans from the samples and reads the columns. If the columns show something that the samples did not, plans again. */
export async function planAndLoad<T>(
  tables: JoinedTables,
  given: ReadOptions,
  planner: Planner<T>,
  job: Job,
): Promise<Loaded<T>> {
  const readOptions = withKnownColumns(tables, given);
  const withTruth = readOptions.truth === undefined ? (tables.labels ?? tables.predictions) : undefined;
  for (const store of tables.stores) {
    await completeSample(store, store === withTruth, job);
    await sampleFiltered(store, findFilters(tables.fields, readOptions.where), job);
  }

  for (let attempt = 1; ; attempt++) {
    const ids = tables.labels && findIdPair(tables.predictions.fields, tables.labels.fields, readOptions.id);
    const filters = findFilters(tables.fields, readOptions.where);
    const modelColumn = modelColumnOf(tables, readOptions, ids?.[0]);
    const group = findGroupField(tables.fields, readOptions);
    const reserved = [...(ids ?? []), ...(group ? [group] : []), ...(modelColumn?.isGiven ? [modelColumn.field] : [])];
    const planned = planFiltered(tables, filters, (fields) => planColumns(fields, reserved, readOptions, planner));
    const { plan, weight, count } = planned;
    const wanted = {
      numbers: [...plan.scores, weight, count].filter((field) => field !== undefined),
      texts: [...plan.truth, ...plan.otherLabels, ...plan.predicted],
    };
    const checks = planChecks(tables, readOptions, ids?.[0], plan);
    const ofFilters = wantedByFilters(filters);
    const keys = [...(ids ?? []), group, modelColumn?.id].flatMap((field) => field?.asKeys() ?? []);
    const texts = [...wanted.texts, ...checks.texts, ...ofFilters.texts, ...(modelColumn ? [modelColumn.field] : [])];
    await tables.load(
      {
        numbers: [...wanted.numbers, ...checks.numbers, ...ofFilters.numbers, ...keys],
        texts,
      },
      job,
    );

    let isContradicted = false;
    for (const store of tables.stores) {
      const own = filtersOf(store, filters);
      const status = own.length > 0 ? select(store.rows, own, store).status : undefined;
      if (await addContradictingRows(store, tables.partOf(wanted, store), status)) isContradicted = true;
    }
    if (!isContradicted || attempt === MAX_ATTEMPTS) {
      const isEvaluated = plan.hasItems || wanted.texts.some(({ name }) => name === modelColumn?.field.name);
      return { ...planned, ids, filters, checks, group, modelColumn: isEvaluated ? undefined : modelColumn };
    }
  }
}

/** Fills in the columns that a format is known to use. */
function withKnownColumns({ predictions, labels }: JoinedTables, given: ReadOptions): ReadOptions {
  const { truth } = producerRules((labels ?? predictions).fields);
  const { predicted } = given.score ? {} : producerRules(predictions.fields);
  return override({ truth, predicted }, given);
}

function modelColumnOf(
  { predictions: { fields } }: JoinedTables,
  readOptions: ReadOptions,
  pairedBy: Field | undefined,
): ModelColumn | undefined {
  const field = findModelColumn(fields, readOptions);
  if (!field) return undefined;
  const others = fields.filter((other) => other !== field);
  const id = pairedBy ?? (readOptions.id === undefined ? findId(others) : findField(others, readOptions.id));
  return { field, isGiven: readOptions.modelColumn !== undefined, id };
}

/** The fields of the prediction file, and then those of the labels file if there is one. */
type FieldsByFile = readonly (readonly Field[])[];

function planColumns<T>(
  files: FieldsByFile,
  reserved: readonly Field[],
  readOptions: ReadOptions,
  planner: Planner<T>,
): Planned<T> {
  const { weight, count } = findWeightFields(files.flat(), readOptions);
  const isReserved = ({ name, place }: Field) =>
    reserved.some((own) => own.name === name && own.place.table === place.table);
  const isFree = (field: Field) => field !== weight && field !== count && !isReserved(field);
  const all = { predictionFields: files[0], truthFields: files[files.length - 1] };
  const columns = {
    predictionFields: all.predictionFields.filter(isFree),
    truthFields: all.truthFields.filter(isFree),
    hasLabelsFile: files.length > 1,
    all,
  };
  const plan = planner(columns, readOptions);
  const isChosen = readOptions.score !== undefined || readOptions.predicted !== undefined;
  const unused = isChosen || plan.hasItems ? [] : unusedPredictions(columns.predictionFields, plan);
  const unusedWeights = weight
    ? []
    : unusedWeightNotes(
        files.flat().filter((field) => isFree(field) && !plan.scores.includes(field)),
        readOptions,
      );
  return { plan: { ...plan, warnings: [...plan.warnings, ...unused, ...unusedWeights] }, weight, count };
}

const UNDECIDED_CODES: readonly ProblemCode[] = ['no-truth', 'no-predictions', 'ambiguous-columns'];

/**
 * Plans from the rows that pass the filters. It falls back on all rows in two cases: the kept rows are not enough to
 * choose the columns, or they hold only one class of the truth, so that a feature would be mistaken for the truth.
 */
function planFiltered<T>(
  tables: JoinedTables,
  filters: readonly ColumnFilter[],
  planWith: (files: FieldsByFile) => Planned<T>,
): Planned<T> {
  const all = tables.stores.map(({ fields }) => fields);
  if (filters.length === 0) return planWith(all);

  const kept = tables.stores.map((store) => filteredFields(store, filters));
  const [ofKept, ofAll] = [kept, all].map((fields) => orInputError(() => planWith(fields)));
  if (ofKept instanceof InputError) {
    if (ofAll instanceof InputError || !UNDECIDED_CODES.includes(ofKept.problem.code)) throw ofKept;
    return ofAll;
  }
  if (ofAll instanceof InputError) return ofKept;
  const truth = kept.at(-1)?.find(({ name }) => name === ofAll.plan.truthName);
  return truth?.levels.length === 1 && !ofKept.plan.truth.includes(truth) ? ofAll : ofKept;
}

function orInputError<T>(work: () => T): T | InputError {
  try {
    return work();
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}
