import { HARNESS_COLUMNS } from '../../read/formats/toolkits/harness-log';
import type { Field } from '../field';
import { inspect } from './inspect';
import type { Producer, ProducerRules } from './producer';
import { pycaret } from './pycaret';

/** The rules of the program that wrote a file; none if it is not known. What the user says overrides them. */
export function producerRules(fields: readonly Field[]): ProducerRules {
  return PRODUCERS.map((producer) => producer(fields)).find((rules) => rules !== undefined) ?? {};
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
