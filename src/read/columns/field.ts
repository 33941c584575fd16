import type { FloatType } from '../../core/floats';
import { isProbabilityRange } from '../../core/sorted-scores';
import type { Cell } from '../cells/cell';
import { isMissing, keyOf, labelOf, separatorOf } from '../cells/label';
import type { Path } from '../cells/nested';
import { notationOf, readNumber, type Notation } from '../cells/number';
import { isBlank } from '../cells/text';
import type { Table } from '../table';
import { roleOf, wordsOf, type Role } from './words';

export interface FieldPlace {
  /** Unique in its file: the header, `column 2` where there is none, or `output.score` and `probs[1]` inside cells. */
  readonly name: string;
  /** The part of the name that the file itself gives. */
  readonly header: string;
  readonly table: Table;
  readonly column: number;
  readonly path: Path;
  /** For a part of a list or an object: the name of that list or object, and the part's index or key. */
  readonly parent?: { readonly name: string; readonly key: string; readonly isList: boolean };
  /** The name of the outermost list that contains this field, and that list's cell in each sampled row. */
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
  /** Whether the values are numbers with fractions. In a sample of over 20 numbers, a single fraction is ignored. */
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
  hasRole(...roles: Role[]): boolean {
    return roles.some((role) => this.roles.has(role));
  }

  /** Whether the name has a word of the first role, and all its other words have one of these roles or are fillers. */
  hasOnlyRoles(...roles: Role[]): boolean {
    return (
      this.hasRole(roles[0]) && [...this.roles].every((role) => role === 'filler' || (role && roles.includes(role)))
    );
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
