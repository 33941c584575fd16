import { gather } from '../../core/partition';
import { itemsOfRows } from '../items/matched';
import { matchSpans, type SpanList, type SpansData } from './data';

/** A copy of some sentences. */
export function spansOfRows(data: SpansData, rows: Int32Array): SpansData {
  const spans = listOfRows(data.spans, rows);
  return {
    ...data,
    evaluated: gather(data.evaluated, rows, Uint8Array),
    spans,
    models: data.models.map((model) => ({ ...model, ...matchSpans(spans, listOfRows(model.predicted, rows)) })),
    sentencesAt: (places) => data.sentencesAt(places.map((place) => rows[place])),
  };
}

function listOfRows(list: SpanList, rows: Int32Array): SpanList {
  const { items, firsts } = itemsOfRows(list, rows);
  const [starts, ends, labels] = [list.starts, list.ends, list.labels].map((column) =>
    gather(column, items, Int32Array),
  );
  return { firsts, starts, ends, labels, scores: gather(list.scores, items, Float64Array) };
}
