import type { RowReview } from '../../shared/corrections';
import type { RowList } from '../../shared/queries';
import { PAGE_SIZE, type RowPage } from '../../shared/rows';
import type { Host } from '../host';

/**
 * Reads a list page by page while decisions take rows out of it. A page may repeat rows. None is left out: the reader
 * steps back by as many rows as have gone, and in case the order has changed too, it ends only after a whole pass in
 * which no row was new.
 */
export class ListReader {
  isDone = false;
  private offset = 0;
  private total = 0;
  private passHadNewRows = false;

  constructor(
    private readonly ask: Host['ask'],
    private readonly list: RowList,
  ) {}

  async next(isNew: (review: RowReview) => boolean): Promise<RowPage> {
    for (;;) {
      const page = await this.ask({ kind: 'rows', ...this.list, page: Math.floor(this.offset / PAGE_SIZE) });
      this.offset = Math.max(0, this.offset - Math.max(0, this.total - page.total));
      this.total = page.total;
      if (this.offset < page.page * PAGE_SIZE) continue;
      this.offset = (page.page + 1) * PAGE_SIZE;
      this.passHadNewRows ||= page.rows.some(({ review }) => review !== undefined && isNew(review));
      if (this.offset >= page.total) {
        this.isDone = !this.passHadNewRows || page.page === 0;
        [this.offset, this.passHadNewRows] = [0, false];
      }
      return page;
    }
  }
}
