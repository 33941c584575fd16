import { mixHash } from '../../core/hash';
import { gather } from '../../core/partition';
import { InputError } from '../../shared/problem';
import type { RankedDocument } from '../../shared/rows';
import { countText } from '../../shared/text';
import type { RowSource } from '../task';

const MAX_DOCUMENTS_PER_QUERY = 1_000_000;
const SHORT_RANKING = 4096;

export type WrittenDocument = Pick<RankedDocument, 'id' | 'score' | 'text'>;

/** The documents that are relevant to one query, with their grades. Documents go by `hashKey`. */
export interface Judged {
  readonly keys: readonly number[];
  readonly grades: readonly number[];
  /** Their ids as they are written, and their texts. */
  describe(): Promise<WrittenDocument[]>;
}

/** One query's documents in one model's order. */
export interface Retrieved {
  readonly keys: Float64Array;
  /** The ids, scores and texts of the documents at some places, from 0. */
  describe(places: readonly number[]): Promise<WrittenDocument[]>;
}

/** One query's relevant documents that a model retrieved. */
export interface Hits {
  /** From 0, ascending, and not counting a document that is listed again. */
  readonly places: readonly number[];
  /** How many documents are relevant, retrieved or not. */
  readonly relevant: number;
  /** Every hit with a grade above 0 gains in nDCG, even one whose grade is too low to be relevant. */
  readonly gains: { readonly places: readonly number[]; readonly grades: readonly number[] };
  readonly retrieved: number;
  readonly repeats: number;
  /** Equal for equal rankings. */
  readonly hash: number;
}

export interface RankingModel {
  readonly name: string;
  /** By row. */
  readonly hits: readonly Hits[];
  retrievedAt(row: number): Retrieved;
  /** The lines that hold each query's hits and judgements, apart from the query's own row. */
  readonly sources: readonly RowSource[];
}

/** Each row is a query. */
export interface RankingData {
  /** `POSITIVE` or `LEFT_OUT`. */
  readonly evaluated: Uint8Array;
  /** By row, the grades of all relevant documents, descending. */
  readonly ideal: readonly (readonly number[])[];
  /** By row, equal for equal judgements. */
  readonly truthHashes: Int32Array;
  /** Set if the only judgements are the grades of the listed documents. */
  readonly listedGrades?: { readonly haveIds: boolean };
  readonly models: readonly RankingModel[];
  judgedAt(row: number): Judged;
  /** The column with each query's question, or else with its id. */
  readonly heading?: string;
}

/** A copy of some queries. */
export function rankingOfRows(data: RankingData, rows: Int32Array): RankingData {
  return {
    evaluated: gather(data.evaluated, rows, Uint8Array),
    ideal: Array.from(rows, (row) => data.ideal[row]),
    truthHashes: gather(data.truthHashes, rows, Int32Array),
    listedGrades: data.listedGrades,
    models: data.models.map((model) => ({
      name: model.name,
      hits: Array.from(rows, (row) => model.hits[row]),
      retrievedAt: (row) => model.retrievedAt(rows[row]),
      sources: model.sources.map(({ store, rowsOf }) => ({ store, rowsOf: (row) => rowsOf(rows[row]) })),
    })),
    judgedAt: (row) => data.judgedAt(rows[row]),
  };
}

/** Returns a function that finds a ranking's hits. It reuses one hash table, because a Map would take most of the time. */
export function hitFinder(minGrade = 0): (keys: Float64Array, judged: Judged) => Hits {
  let memory = new Int32Array(0);
  return (keys, judged) => {
    if (keys.length > MAX_DOCUMENTS_PER_QUERY)
      throw new InputError(
        'over-limit',
        `A query has more than the limit of ${countText(MAX_DOCUMENTS_PER_QUERY)} documents; keep only the top of each ranking.`,
      );
    // Collisions are slow, so a table has more room as long as it fits in the processor's cache.
    const room = keys.length < SHORT_RANKING ? 8 : 2;
    const size = 2 ** Math.ceil(Math.log2(room * (keys.length + judged.keys.length + 1)));
    if (memory.length < size) memory = new Int32Array(size);
    const table = memory.subarray(0, size).fill(0);
    judged.keys.forEach((key, index) => (table[slotOf(key, table, keys, judged)] = -1 - index));
    const [places, grades]: number[][] = [[], []];
    let retrieved = 0;
    let hash = 0;
    for (let index = 0; index < keys.length; index++) {
      const slot = slotOf(keys[index], table, keys, judged);
      if (table[slot] > 0) continue;
      if (table[slot] < 0) {
        places.push(retrieved);
        grades.push(judged.grades[-1 - table[slot]]);
      }
      table[slot] = 1 + index;
      hash = mixHash(hash, keys[index]);
      retrieved++;
    }
    const relevant = judged.grades.filter((grade) => grade >= minGrade).length;
    const ofRelevant = minGrade > 0 ? places.filter((_, hit) => grades[hit] >= minGrade) : places;
    return {
      places: ofRelevant,
      relevant,
      gains: { places, grades },
      retrieved,
      repeats: keys.length - retrieved,
      hash,
    };
  };
}

/**
 * The slot that holds a key, or else a free one. The table's length is a power of two. An entry is 0 if it is free,
 * 1 + i for `keys[i]`, and -1 - i for the judged document i while it has not been retrieved.
 */
function slotOf(key: number, table: Int32Array, keys: Float64Array, judged: Judged): number {
  const mask = table.length - 1;
  for (let slot = key & mask; ; slot = (slot + 1) & mask) {
    const entry = table[slot];
    if (entry === 0 || key === (entry > 0 ? keys[entry - 1] : judged.keys[-1 - entry])) return slot;
  }
}

/** Keeps the documents with a grade above 0. One that is judged twice has its higher grade. */
export function relevantOnly(
  keys: ArrayLike<number>,
  grades: ArrayLike<number>,
  describe: (places: number[]) => Promise<WrittenDocument[]>,
): Judged {
  const best = new Map<number, number>();
  for (let place = 0; place < keys.length; place++) {
    const known = best.get(keys[place]);
    if (grades[place] > (known === undefined ? 0 : grades[known]) && !Number.isNaN(keys[place]))
      best.set(keys[place], place);
  }
  const places = [...best.values()];
  return { keys: [...best.keys()], grades: places.map((place) => grades[place]), describe: () => describe(places) };
}
