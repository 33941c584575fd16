import { memoize } from '../../core/memoize';
import { stackedIndexOf } from '../../dataset/dataset';
import type { Field } from '../../infer/field';
import { idOf } from '../../read/cells/key';
import { pluck, unpack } from '../../read/cells/nested';
import { cellText } from '../../read/cells/text';
import type { CorrectionTarget, Reviewing, RowReview, Truth } from '../../shared/corrections';
import { badOption } from '../../shared/problem';
import type { RowPage } from '../../shared/rows';
import type { EvaluatedFile } from '../evaluated-file';
import { fetchJoined } from '../rows/columns';
import { answerField, chooseKey } from './key';
import { isSameTruth, NO_DECISIONS, verdictSubjects } from './match';
import { testSetDigest } from './test-set';

const WITHOUT_KEY = 'To review rows, write a column with an id for each; a position would change with the next run.';
const AGGREGATED = 'Each group is evaluated as one row; evaluate the single rows to review them.';

/** What the panel needs to review the rows of one revision of a file. */
export class Review {
  constructor(private readonly file: EvaluatedFile) {}

  private readonly key = memoize(
    (): Field | undefined => this.file.source.applied?.key ?? chooseKey(this.file.dataset, this.file.source.id),
  );

  private readonly verdictSubjects = memoize(() => verdictSubjects(this.file.dataset, this.file.source.job));

  /** Where the file's corrections go. Only a file without any yet takes a pass over its keys. */
  readonly target = memoize(async (): Promise<CorrectionTarget> => {
    const key = this.key();
    if (!key) throw badOption(WITHOUT_KEY);
    const { path, header } = this.file.source.applied?.corrections ?? {};
    return {
      path,
      key: header?.key ?? key.name,
      testSet: header ? undefined : await testSetDigest(this.file.uncorrected, key),
    };
  });

  /** Adds each row's key, and what has been decided about it. */
  async annotate(page: RowPage, model: number): Promise<RowPage> {
    const { dataset, predictions } = this.file;
    const key = this.key();
    if (!key || dataset.isAggregated) return { ...page, reviewing: { whyNot: key ? AGGREGATED : WITHOUT_KEY } };
    const indices = page.rows.map(({ index }) => index);
    const fetched = await fetchJoined(dataset, indices, stackedIndexOf(dataset, predictions.models[model].name));
    const { column, path } = key.place;
    const inLabelsFile = dataset.tables.storeOf(key) === dataset.tables.labels;
    const decisionsAt = await this.decisions(model);
    const rows = page.rows.map((row, place) => {
      const cell = (inLabelsFile ? fetched[place].labelCells : fetched[place].cells)[column];
      const value = idOf(cellText(path.length > 0 ? pluck(unpack(cell), path) : cell));
      return value === '' ? row : { ...row, review: { key: value, ...decisionsAt(row.index) } };
    });
    return { ...page, rows, reviewing: { key: key.name, labels: this.labels() } };
  }

  /** The tries of an example share its key, so their verdicts can be told apart only by their answers. */
  private labels(): Extract<Reviewing, { key: string }>['labels'] {
    const { dataset } = this.file;
    const { labels } = dataset;
    if (!labels || (dataset.areTries && !answerField(dataset))) return undefined;
    return { choices: labels.choices, several: labels.holds === 'labels' };
  }

  private async decisions(model: number): Promise<(row: number) => Omit<RowReview, 'key'>> {
    const { labels } = this.file.uncorrected.dataset;
    const { ofRow, labels: decided } = this.file.source.applied?.decisions ?? NO_DECISIONS;
    const column = labels?.holds === 'verdict' ? model : 0;
    const verdictOf = await this.verdictSubjects();
    return (row) => {
      const { was: written, tags = [], note } = ofRow.get(row) ?? {};
      if (!labels) return { tags, note };
      const truth = labels.columns[column].at(row);
      const isTruth = (other: Truth | undefined) => other !== undefined && isSameTruth(other, truth, labels);
      // Another run may have spelled the same truth in its own way, and the line must still be known as this row's.
      const was = isTruth(written) ? written : truth;
      const label = decided.at(column)?.get(row);
      return { was, verdictOf: verdictOf(column, row), label: isTruth(label) ? was : label, tags, note };
    };
  }
}
