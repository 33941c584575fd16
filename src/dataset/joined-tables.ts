import { basename } from 'node:path';
import type { Field } from '../infer/field';
import { cellOfField } from '../infer/whole-cells';
import type { TextColumn } from '../read/builders';
import { keyOf, labelOf } from '../read/cells/label';
import { cellText } from '../read/cells/text';
import type { Job } from '../read/job';
import { InputError, problem, type Problem } from '../shared/problem';
import { countText, plural, quote } from '../shared/text';
import type { Columns, ColumnStore, Wanted } from './column-store';
import { RowsByKey } from './join';
import { EXCLUDED, KEPT } from './selection';

/** The prediction file and its optional labels file, as one table with the rows of the prediction file. */
export class JoinedTables implements Columns {
  /** Absent where rows pair by position. */
  private pairing: Pairing | undefined;

  constructor(
    readonly predictions: ColumnStore,
    readonly labels: ColumnStore | undefined,
  ) {}

  get fields(): readonly Field[] {
    return this.stores.flatMap(({ fields }) => fields);
  }

  get stores(): readonly ColumnStore[] {
    return this.labels ? [this.predictions, this.labels] : [this.predictions];
  }

  storeOf(field: Field): ColumnStore {
    return this.labels?.table === field.place.table ? this.labels : this.predictions;
  }

  /** The part of a request that one of the files can serve. */
  partOf({ numbers = [], texts = [] }: Wanted, store: ColumnStore): Required<Wanted> {
    const own = (field: Field) => this.storeOf(field) === store;
    return { numbers: numbers.filter(own), texts: texts.filter(own) };
  }

  async load(wanted: Wanted, job: Job): Promise<void> {
    for (const store of this.stores) await store.load(this.partOf(wanted, store), job);
  }

  numbers(field: Field): Float64Array {
    const values = this.storeOf(field).numbers(field);
    const partners = this.partnersFor(field);
    return partners ? Float64Array.from(partners, (row) => (row < 0 ? NaN : values[row])) : values;
  }

  texts(field: Field): TextColumn {
    const { codes, levels } = this.storeOf(field).texts(field);
    return { codes: this.partnersFor(field)?.map((row) => (row < 0 ? 0 : codes[row])) ?? codes, levels };
  }

  /** Maps a row of the predictions to the corresponding row in the file that holds this field. */
  rowIn(field: Field, row: number): number {
    return this.partnersFor(field)?.[row] ?? row;
  }

  /** Lines the labels up with the predictions, by loaded ids or else by position. */
  async pair(ids: readonly [Field, Field] | undefined, truth: readonly Field[]): Promise<void> {
    const { predictions, labels } = this;
    if (!labels) return;
    const [own, other] = [predictions, labels].map(({ path }) => quote(basename(path)));
    const fix = { kind: 'choose', what: 'id' } as const;
    if (!ids) {
      if (predictions.rows === labels.rows) return;
      const longer = predictions.rows > labels.rows ? predictions : labels;
      // pandas writes 0 as the header of an unnamed column, which looks like data in a column of whole numbers.
      const [{ place, keys }] = longer.fields;
      const mayHaveHeader = Math.abs(predictions.rows - labels.rows) === 1 && place.header === '' && keys[0] === '0';
      const remedy = mayHaveHeader
        ? `if the first line of ${quote(basename(longer.path))} is a header, give the column a name`
        : 'write the same rows to both, or choose an id';
      const message = `${own} has ${plural(predictions.rows, 'row')} but ${other} has ${countText(labels.rows)}, and they share no id column; ${remedy}.`;
      throw new InputError('row-mismatch', message, { fix });
    }
    const pairing = pairWithLabels(predictions.numbers(ids[0].asKeys()), labels.numbers(ids[1].asKeys()));
    if (pairing.partners.every((row) => row < 0)) {
      const message = `No ${quote(ids[0].name)} of ${own} is among the ${quote(ids[1].name)} of ${other}; choose another labels file, or another id.`;
      throw new InputError('row-mismatch', message, { fix });
    }
    for (const { codes, levels } of truth.map((field) => labels.texts(field))) {
      const classOf = (row: number) => keyOf(labelOf(levels[codes[row]]));
      const conflict = pairing.repeats.find(([a, b]) => codes[a] !== codes[b] && classOf(a) !== classOf(b));
      if (!conflict) continue;
      const [row] = await labels.fetch([conflict[0]]);
      const message = `${other} gives the id ${quote(cellText(cellOfField(ids[1], row)))} two different labels; remove one, or choose another id.`;
      throw new InputError('row-mismatch', message, { fix });
    }
    this.pairing = pairing;
  }

  /** Excludes the predictions that have no label, and reports the unpaired rows of both files. */
  excludeUnpaired(status: Uint8Array): Problem[] {
    if (!this.pairing || !this.labels) return [];
    const { partners, unclaimed } = this.pairing;
    let unpaired = 0;
    for (let row = 0; row < status.length; row++) {
      if (partners[row] >= 0 || status[row] !== KEPT) continue;
      status[row] = EXCLUDED;
      unpaired++;
    }
    const name = quote(basename(this.labels.path));
    const parts = [
      unpaired > 0 && `${plural(unpaired, 'prediction has', 'predictions have')} no label in ${name}`,
      unclaimed > 0 && `${plural(unclaimed, 'id')} of ${name} ${unclaimed === 1 ? 'has' : 'have'} no prediction`,
    ].filter((part) => part !== false);
    return parts.length === 0
      ? []
      : [
          problem('unmatched-ids', `${parts.join(', and ')}; only the pairs are evaluated.`, {
            fix: { kind: 'labels-file' },
          }),
        ];
  }

  private partnersFor(field: Field): Int32Array | undefined {
    return this.storeOf(field) === this.labels ? this.pairing?.partners : undefined;
  }
}

interface Pairing {
  /** For each row of the predictions, the first row of the labels file with its id; -1 where there is none. */
  readonly partners: Int32Array;
  /** Each row of the labels file that repeats an id, as [first row with that id, repeating row]. */
  readonly repeats: readonly (readonly [number, number])[];
  /** The number of ids in the labels file that have no prediction. */
  readonly unclaimed: number;
}

function pairWithLabels(predictionKeys: Float64Array, labelKeys: Float64Array): Pairing {
  const labelRows = new RowsByKey(labelKeys);
  const partners = new Int32Array(predictionKeys.length).map((_, row) => labelRows.find(predictionKeys[row]));
  const isClaimed = new Uint8Array(labelKeys.length);
  for (const row of partners) if (row >= 0) isClaimed[row] = 1;
  const repeats: [number, number][] = [];
  let unclaimed = 0;
  labelKeys.forEach((key, row) => {
    const first = labelRows.find(key);
    if (first === row) unclaimed += 1 - isClaimed[row];
    else if (first >= 0) repeats.push([first, row]);
  });
  return { partners, repeats, unclaimed };
}
