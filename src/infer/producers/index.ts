import { HARNESS_COLUMNS } from '../../read/formats/toolkits/harness-log';
import type { ReadOptions } from '../../shared/options';
import { override } from '../../shared/override';
import type { Field } from '../field';
import { inspect } from './inspect';
import type { Producer, ProducerRules } from './producer';
import { pycaret } from './pycaret';

/** The rules of the program that wrote a file; none if it is not known. */
export function producerRules(fields: readonly Field[]): ProducerRules {
  return PRODUCERS.map((producer) => producer(fields)).find((rules) => rules !== undefined) ?? {};
}

/** The user's options, with the columns that the producers of the two files are known to use. */
export function withProducerRules(
  predictions: readonly Field[],
  labels: readonly Field[] | undefined,
  given: ReadOptions,
): ReadOptions {
  const { truth } = producerRules(labels ?? predictions);
  const { predicted } = given.score ? {} : producerRules(predictions);
  return override({ truth, predicted }, given);
}

function hasColumns(fields: readonly Field[], ...names: string[]): boolean {
  return names.every((wanted) => fields.some(({ name }) => name === wanted));
}

/** The reader of lm-evaluation-harness's logs adds these two columns. */
const harness: Producer = (fields) =>
  hasColumns(fields, 'doc_id', HARNESS_COLUMNS.truth, HARNESS_COLUMNS.predicted)
    ? { truth: HARNESS_COLUMNS.truth, predicted: [HARNESS_COLUMNS.predicted] }
    : undefined;

/** OpenML calls the truth "correct". */
const openMl: Producer = (fields) =>
  fields[0].place.table.format === 'ARFF' && hasColumns(fields, 'correct', 'prediction')
    ? { truth: 'correct' }
    : undefined;

const PRODUCERS: readonly Producer[] = [harness, inspect, openMl, pycaret];
