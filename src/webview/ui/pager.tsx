import { countText } from '../../shared/text';

interface Props {
  /** From 0. */
  readonly page: number;
  readonly size: number;
  readonly total: number;
  readonly onPage: (page: number) => void;
}

export function Pager({ page, size, total, onPage }: Props) {
  if (total <= size) return null;
  const end = Math.min(total, (page + 1) * size);
  return (
    <div class="pager">
      <span>
        {countText(page * size + 1)}–{countText(end)} of {countText(total)}
      </span>
      <button class="secondary" disabled={page === 0} onClick={() => onPage(page - 1)}>
        Previous
      </button>
      <button class="secondary" disabled={end === total} onClick={() => onPage(page + 1)}>
        Next
      </button>
    </div>
  );
}
