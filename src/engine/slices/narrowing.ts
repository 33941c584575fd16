import { recentValues } from '../../core/memoize';
import { joinRows, rowsWhere } from '../../core/partition';
import { LEFT_OUT } from '../../core/sorted-scores';
import { findFilters, select, wantedByFilters } from '../../dataset/filters';
import { KEPT } from '../../dataset/selection';
import type { Filter } from '../../shared/filter';
import type { EvaluateOptions } from '../../shared/options';
import { conditionsOf, isFilter, narrowOption, slicesIn } from '../../shared/scope';
import type { NarrowedSlice, SliceList } from '../../shared/view';
import type { ItemScope, Slicing } from '../../tasks/slices';
import type { EvaluatedFile } from '../evaluated-file';
import { sliceList } from './list';
import { withRows, withUnlabelled } from './unlabelled';

/** The rows of a file that are in some slices, evaluated at the whole file's thresholds. */
export interface FilePart {
  readonly file: EvaluatedFile;
  /** Empty for the whole file. */
  readonly slices: readonly NarrowedSlice[];
  /** Divides the part's rows by a slicing of the whole file. */
  readonly restrict: (slicing: Slicing) => Slicing;
}

/** Keeps the part on show, and the wider one whose slices are listed. */
const keptParts = () => recentValues<Promise<FilePart>>(2);

/**
 * Narrows one file to its slices. Ranges and periods are always cut on the whole file, so a slice has the same name and
 * bounds within any other, and the order of the slices makes no difference.
 */
export class Narrowing {
  private readonly whole: FilePart;
  private parts = keptParts();

  constructor(file: EvaluatedFile) {
    this.whole = { file, slices: [], restrict: (slicing) => slicing };
  }

  /** The part that `options.narrow` names. A slice that no longer has rows is ignored. */
  shown(options: EvaluateOptions): Promise<FilePart> {
    // Showing the whole file again frees the parts' memory.
    if (!options.narrow) this.parts = keptParts();
    return this.part(slicesIn(options.narrow), options);
  }

  /** One model's slices of the part on show. If that is narrowed by `column` itself, its other values are listed too. */
  async slices(column: string, model: number, options: EvaluateOptions): Promise<SliceList> {
    const others = (await this.shown(options)).slices.filter((slice) => slice.column !== column);
    const { file, slices, restrict } = await this.part(others, options);
    const slicing = restrict(await this.whole.file.sliceBy(column, options));
    return { ...sliceList(file.inFocus(options.focus), slicing, model, file.resolve(options)), within: slices };
  }

  private async part(wanted: readonly NarrowedSlice[], options: EvaluateOptions): Promise<FilePart> {
    if (wanted.length === 0) return this.whole;
    const key = JSON.stringify([narrowOption(wanted), options.period, options.dateOrder]);
    return this.parts(key, () => this.narrow(wanted, options));
  }

  private async narrow(wanted: readonly NarrowedSlice[], options: EvaluateOptions): Promise<FilePart> {
    const slices: NarrowedSlice[] = [];
    let { restrict } = this.whole;
    let kept: { rows: Int32Array; unlabelled: Int32Array | undefined; scope: ItemScope } | undefined;
    const { file } = this.whole;
    for (const condition of conditionsOf(wanted)) {
      const [{ column, value }] = condition;
      const filters = condition.filter(isFilter);
      const whole = filters.length > 0 ? sliceByFilters(file, filters) : file.sliceBy(column, options);
      const slicing = await whole.then(restrict, () => undefined);
      const index = slicing?.values.indexOf(value) ?? -1;
      if (!slicing || index < 0) continue;
      slices.push(...(filters.length > 0 ? filters : [{ column, value, period: slicing.period }]));
      kept = {
        rows: slicing.rows[index],
        unlabelled: slicing.unlabelled?.[index],
        scope: { ...kept?.scope, ...slicing.scopes?.[index] },
      };
      restrict = restrictionTo(kept.rows, kept.unlabelled);
    }
    return kept
      ? { file: await file.subset(kept.rows, options, kept.scope, kept.unlabelled), slices, restrict }
      : this.whole;
  }
}

/** One slice, named by the first filter's value, with the rows that `--where` would keep. The filters share a column. */
async function sliceByFilters(file: EvaluatedFile, where: readonly Filter[]): Promise<Slicing> {
  const [{ column, value }] = where;
  const { dataset, predictions } = file;
  const filters = findFilters(dataset.tables.fields, where);
  await file.loadColumns(wantedByFilters(filters));
  const { status } = select(dataset.tables.predictions.rows, filters, dataset.tables);
  const slicing = await withUnlabelled(dataset, predictions.evaluatedRows(), filters[0].field, (sides) => ({
    column,
    values: [value],
    rows: [rowsWhere(sides.length, (row) => sides[row] !== LEFT_OUT && status[row] === KEPT)],
  }));
  return withRows(slicing, slicing.rows);
}

/** The function keeps its last result, because an evaluation remembers the sorted scores of a slicing by its identity. */
function restrictionTo(evaluated: Int32Array, unlabelled: Int32Array | undefined): FilePart['restrict'] {
  const ascendingRows = unlabelled ? joinRows([evaluated, unlabelled]) : evaluated;
  const isKept = new Uint8Array((ascendingRows.at(-1) ?? -1) + 1);
  for (const row of ascendingRows) isKept[row] = 1;
  let last: { readonly of: Slicing; readonly restricted: Slicing } | undefined;
  return (slicing) => {
    if (last?.of === slicing) return last.restricted;
    const keptOf = (parts: readonly Int32Array[]) => parts.map((rows) => rows.filter((row) => isKept[row] === 1));
    const restricted = withRows(
      { ...slicing, unlabelled: unlabelled && slicing.unlabelled && keptOf(slicing.unlabelled) },
      keptOf(slicing.rows),
    );
    last = { of: slicing, restricted };
    return restricted;
  };
}
