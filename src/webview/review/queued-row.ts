import { flatText, type Media, type RowDetails, type RowPage, type ShownRow } from '../../shared/rows';
import type { Host } from '../host';
import type { Reviewed } from './decisions';

interface Origin {
  readonly ask: Host['ask'];
  readonly model: number;
  /** The index of the list that the row is from. */
  readonly list: number;
  readonly page: RowPage;
  /** False once the file has been rewritten, because the row's index may then be another row's. */
  readonly isCurrent: () => boolean;
}

/** A row as it was when a review listed it. It never shows the texts or the images of a later version of the file. */
export class QueuedRow {
  details: RowDetails | undefined;
  private isRequested = false;
  private readonly media = new Map<string, Promise<Media | null>>();

  constructor(
    readonly row: ShownRow,
    public review: Reviewed,
    readonly origin: Origin,
  ) {}

  /** Until the full texts arrive, or if they cannot be read, the row shows the shortened ones of its page. */
  async loadDetails(onLoad: () => void): Promise<void> {
    const { ask, model, isCurrent } = this.origin;
    if (this.isRequested || !isCurrent()) return;
    this.isRequested = true;
    const details = await ask({ kind: 'row', model, index: this.row.index }).catch(() => undefined);
    this.isRequested = details !== undefined;
    if (!details || !isCurrent() || !this.hasSameKey(details)) return;
    this.details = details;
    onLoad();
  }

  /** The engine may have a newer file a moment before the panel is told. */
  private hasSameKey({ values }: RowDetails): boolean {
    const { columns, reviewing } = this.origin.page;
    const column = columns.findIndex(({ name }) => reviewing && 'key' in reviewing && name === reviewing.key);
    return this.row.cells[column] !== this.review.key || flatText(values.at(column) ?? '') === this.review.key;
  }

  readonly loadMedia = (column: string, index: number): Promise<Media | null> => {
    const { ask, model, isCurrent } = this.origin;
    const key = `${index} ${column}`;
    const loading =
      this.media.get(key) ??
      ask({ kind: 'media', model, column, indices: [index] }).then(
        ([media]) => (isCurrent() ? media : null),
        () => null,
      );
    this.media.set(key, loading);
    return loading;
  };

  prefetchMedia(): void {
    for (const { name, kind } of this.origin.page.columns)
      if ((kind === 'image' || kind === 'audio') && !this.row.group) void this.loadMedia(name, this.row.index);
  }

  freeMedia(): void {
    this.media.clear();
  }
}
