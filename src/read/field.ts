import type { FloatType } from '../core/floats';
import { isProbabilityRange } from '../core/ranking';
import { isList, isRecord, entryOf } from './cells/json';
import { isMissing, keyOf, labelOf, separatorOf } from './cells/label';
import { unpack, type Path } from './cells/nested';
import { notationOf, readNumber, type Notation } from './cells/number';
import { checkCellSize, isBlank } from './cells/text';
import { hasRole, roleOf, wordsOf, type Role } from './infer/words';
import { checkColumnCount } from './job';
import type { Cell, Table } from './table';

export interface FieldPlace {
  /** Unique in its file: the header, `column 2` where there is none, or `output.score` and `probs[1]` inside cells. */
  readonly name: string;
  /** The part of the name that the file itself gives. */
  readonly header: string;
  readonly table: Table;
  readonly column: number;
  readonly path: Path;
  /** For a part of a list or an object: the name of the whole, and the part's place or key. */
  readonly parent?: { readonly name: string; readonly key: string; readonly isList: boolean };
  /** The outermost list that it is a part of, with that list in each sampled row. */
  readonly list?: { readonly name: string; readonly cells: readonly Cell[] };
  readonly type: FloatType;
}

/** A column, or one part of its cells, with what its name and a sample of its values show. */
export class Field {
  readonly name: string;
  readonly words: readonly string[];
  /** The words of the name that have no role: `churn` in `churn_pred`. */
  readonly stem: string;
  readonly kind: 'empty' | 'number' | 'text' | 'list';
  readonly notation: Notation;
  /** Where a list is written as `bug|docs`, the mark between its labels. */
  readonly separator: string | undefined;
  /** One per sampled row; NaN where there is none. */
  readonly numbers: Float64Array;
  readonly min: number = Infinity;
  readonly max: number = -Infinity;
  /** Numbers with fractions, beyond a stray one. */
  readonly isContinuous: boolean;
  private readonly roles: ReadonlySet<Role | undefined>;
  private sampledKeys: readonly string[] | undefined;
  private distinctKeys: readonly string[] | undefined;

  constructor(
    readonly place: FieldPlace,
    readonly cells: readonly Cell[],
    holdsLists: boolean,
  ) {
    this.name = place.name;
    this.words = wordsOf(place.header);
    this.roles = new Set(this.words.map(roleOf));
    this.stem = this.words.filter((word) => roleOf(word) === undefined).join(' ');
    const hasPoint = () => cells.some((cell) => typeof cell === 'string' && cell.includes('.'));
    this.notation = notationOf(cells) ?? (place.table.prefersDecimalComma && !hasPoint() ? 'comma' : 'point');
    this.numbers = new Float64Array(cells.length);
    const counts = { numbers: 0, fractions: 0, texts: 0 };
    for (let row = 0; row < cells.length; row++) {
      const number = (this.numbers[row] = readNumber(cells[row], this.notation));
      if (Number.isNaN(number)) {
        if (!isBlank(cells[row]) && !isMissing(keyOf(labelOf(cells[row])))) counts.texts++;
        continue;
      }
      counts.numbers++;
      if (!Number.isInteger(number)) counts.fractions++;
      this.min = Math.min(this.min, number);
      this.max = Math.max(this.max, number);
    }
    const scalar = counts.numbers > counts.texts ? 'number' : counts.texts > 0 ? 'text' : 'empty';
    this.separator = scalar === 'text' && !holdsLists ? separatorOf(cells) : undefined;
    this.kind = holdsLists || this.separator ? 'list' : scalar;
    this.isContinuous = this.kind === 'number' && counts.fractions > (counts.numbers > 20 ? 1 : 0);
  }

  /** Whether the name has a word of any of these roles. */
  says(...roles: Role[]): boolean {
    return roles.some((role) => this.roles.has(role));
  }

  /** Whether the name has no words but those of these roles, and fillers. */
  saysOnly(...roles: Role[]): boolean {
    return this.says(roles[0]) && [...this.roles].every((role) => role === 'filler' || (role && roles.includes(role)));
  }

  get isProbability(): boolean {
    return this.kind === 'number' && isProbabilityRange(this.min, this.max);
  }

  /** Each sampled row's label key; empty where it has none. */
  get keys(): readonly string[] {
    if (this.sampledKeys) return this.sampledKeys;
    const known = new Map<Cell, string>();
    return (this.sampledKeys = this.cells.map((cell, row) => {
      if (this.kind === 'number' && Number.isNaN(this.numbers[row])) return '';
      const key = known.get(cell) ?? keyOf(labelOf(cell));
      known.set(cell, key);
      return isMissing(key) || key === IGNORED_LABEL ? '' : key;
    }));
  }

  get levels(): readonly string[] {
    return (this.distinctKeys ??= [...new Set(this.keys)].filter((key) => key !== ''));
  }
}

/** PyTorch's mark for a row to ignore. */
export const IGNORED_LABEL = '-100';

/** The fields of a table, given a sample of its rows. Cells that hold objects or vectors become several fields. */
export function fieldsOf(table: Table, sample: Table['sample']): Field[] {
  const fields: Field[] = [];
  const taken = new Map<string, number>();
  const add = (place: FieldPlace, cells: readonly Cell[]) => {
    for (const cell of cells) if (typeof cell === 'string') checkCellSize(cell.length);
    const unpacked = place.path.length < MAX_DEPTH ? cells.map(unpack) : [];
    const parts = partsOf(place, cells, unpacked);
    if (Array.isArray(parts)) {
      checkColumnCount(fields.length + parts.length);
      for (const part of parts) add(part.place, unpacked.map(part.pick));
      return;
    }
    checkColumnCount(fields.length + 1);
    const repeats = taken.get(place.name) ?? 0;
    taken.set(place.name, repeats + 1);
    const name = repeats > 0 ? `${place.name} (${repeats + 1})` : place.name;
    fields.push(new Field({ ...place, name }, cells, parts === 'lists'));
  };
  table.columns.forEach(({ name: header, type = 'float64' }, column) => {
    const cells = sample.map((row) => row[column]);
    add({ name: header || `column ${column + 1}`, header, table, column, path: [], type }, cells);
  });
  return fields;
}

const MAX_DEPTH = 6;
/** An object with more keys than this, few of which each row has, is free-form and not split up. */
const MAX_SPARSE_KEYS = 200;

interface Part {
  readonly place: FieldPlace;
  readonly pick: (cell: Cell) => Cell;
}

function partsOf(place: FieldPlace, packed: readonly Cell[], cells: readonly Cell[]): Part[] | 'lists' | 'scalars' {
  const present = cells.filter((cell) => !isBlank(cell)).length;
  const records = cells.filter(isRecord);
  if (records.length * 2 > present) {
    const keys = new Set(records.flatMap((record) => Object.keys(record)));
    if (keys.size > Math.max(MAX_SPARSE_KEYS, 2 * Object.keys(records[0]).length)) return 'scalars';
    return [...keys].map((key) => ({
      place: child(place, packed, key),
      pick: (cell) => (isRecord(cell) ? entryOf(cell, key) : undefined),
    }));
  }
  const lists = cells.filter(isList);
  if (lists.length * 2 <= present) return 'scalars';
  const length = lists.map((list) => list.length).sort((a, b) => a - b)[lists.length >> 1];
  const usual = lists.filter((list) => list.length === length);
  if (length === 1 && usual.length === lists.length) return 'scalars';
  if (length === 1 && isVector(usual) && usual.some(([item]) => !Number.isInteger(Number(item)))) return 'scalars';
  if (length < 2 || usual.length < 0.7 * lists.length || !isVector(usual) || holdsClassNumbers(place, usual))
    return 'lists';
  checkColumnCount(length);
  return Array.from({ length }, (_, index) => ({
    place: child(place, packed, { index, length }),
    pick: (cell) => (isList(cell) && cell.length === length ? cell[index] : undefined),
  }));
}

function isVector(lists: readonly (readonly Cell[])[]): boolean {
  const isNumber = (item: Cell) =>
    item === null || typeof item === 'boolean' || typeof item === 'number' || !Number.isNaN(readNumber(item));
  return lists.slice(0, 20).every((list) => list.every(isNumber));
}

/** `[3, 17]` in a column of labels names two classes; `[0, 1, 0]` has a place for each. */
function holdsClassNumbers({ header }: FieldPlace, lists: readonly (readonly Cell[])[]): boolean {
  if (header === '' || hasRole(header, 'score', 'margin')) return false;
  const whole = lists.every((list) => list.every((item) => Number.isInteger(Number(item))));
  return whole && lists.some((list) => list.some((item) => Number(item) > 1));
}

function child(place: FieldPlace, cells: readonly Cell[], step: Path[number]): FieldPlace {
  const [key, suffix] = typeof step === 'string' ? [step, `.${step}`] : [String(step.index), `[${step.index}]`];
  return {
    ...place,
    name: place.name + suffix,
    header: typeof step === 'string' ? place.header + suffix : place.header,
    path: [...place.path, step],
    parent: { name: place.name, key, isList: typeof step !== 'string' },
    list: place.list ?? (typeof step === 'string' ? undefined : { name: place.name, cells }),
  };
}
