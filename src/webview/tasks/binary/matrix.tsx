import type { Counts, MatrixCell } from '../../../core/counts';
import { cellCountText } from '../../../shared/estimates';
import type { Estimated } from '../../../shared/result';
import { plural } from '../../../shared/text';
import { useWidth } from '../../ui/use-width';
import { dotsOf, rowsPerDot } from './dots';
import { CELL_NAMES, cellMeaning, type ClassNames } from './words';

/** The metric whose cells are highlighted. */
export type HighlightedMetric = 'precision' | 'recall';

interface Props {
  readonly counts: Counts & Estimated;
  readonly classNames: ClassNames;
  readonly highlighted: HighlightedMetric | undefined;
  /** Absent where there are no rows to list. */
  readonly selection?: { readonly cell: MatrixCell | undefined; readonly onSelect: (cell: MatrixCell) => void };
}

const CELLS_OF_METRIC: Readonly<Record<HighlightedMetric, readonly MatrixCell[]>> = {
  precision: ['tp', 'fp'],
  recall: ['tp', 'fn'],
};
const ROWS = [
  { side: 'positive', cells: ['tp', 'fn'] },
  { side: 'negative', cells: ['fp', 'tn'] },
] as const;

// These sizes are in pixels, and must match the style sheet.
const GAP = 5;
const PADDING = 9;
const DOTS_TOP = 33;
const PITCH = 10;
const LINES = 4;

/** The confusion matrix in dots: a filled dot is a flagged row. Dots slide between cells as the threshold moves. */
export function Matrix({ counts, classNames, highlighted, selection }: Props) {
  const [ref, width] = useWidth<HTMLDivElement>();
  const cellWidth = (width - GAP) / 2;
  const perLine = Math.max(4, Math.floor((cellWidth - 2 * PADDING + 2) / PITCH));
  const capacity = perLine * LINES;
  const perDot = rowsPerDot(counts, capacity);
  const place = (right: boolean, slot: number) => {
    const x = (right ? cellWidth + GAP : 0) + PADDING + 4 + (slot % perLine) * PITCH;
    return { x, y: DOTS_TOP + Math.floor(slot / perLine) * PITCH };
  };

  const [tp, fp, fn] = (['tp', 'fp', 'fn'] as const).map((cell) => cellCountText(counts, cell));
  const formula = highlighted && `${highlighted} = ${tp} ÷ (${tp} + ${highlighted === 'precision' ? fp : fn})`;
  return (
    <div class="matrix" role="group" aria-label="Confusion matrix">
      <div class="heads" ref={ref}>
        <span>flagged</span>
        <span>not flagged</span>
      </div>
      {ROWS.map(({ side, cells }) => {
        const { dots, overflows } = dotsOf(counts[cells[0]], counts[cells[1]], perDot, capacity);
        return (
          <div key={side} class={`row ${side}`}>
            <span class="side">{classNames[side]}</span>
            {cells.map((cell) => (
              <button
                key={cell}
                class={highlighted && (CELLS_OF_METRIC[highlighted].includes(cell) ? 'lit' : 'dim')}
                title={cellMeaning(cell, classNames)}
                disabled={!selection}
                aria-pressed={selection && selection.cell === cell}
                onClick={() => selection?.onSelect(cell)}
              >
                <span>
                  <strong>{cellCountText(counts, cell)}</strong> {CELL_NAMES[cell]}
                  {counts[cell] === 1 ? '' : 's'}
                </span>
              </button>
            ))}
            {width > 0 && (
              <svg aria-hidden="true" key={width}>
                {dots.map(({ rank, flagged, slot }) => {
                  const dim = highlighted && !CELLS_OF_METRIC[highlighted].includes(cells[flagged ? 0 : 1]);
                  const { x, y } = place(!flagged, slot);
                  return (
                    <circle key={rank} cx={x} cy={y} r="3.2" class={`${flagged ? 'filled' : ''} ${dim ? 'dim' : ''}`} />
                  );
                })}
                {overflows.map(
                  (isFull, right) =>
                    isFull && (
                      <text key={`more-${right}`} dx="-2" dy="2" {...place(right === 1, capacity - 2)}>
                        …
                      </text>
                    ),
                )}
              </svg>
            )}
          </div>
        );
      })}
      <p class="key">
        <span class="formula">{formula}</span>
        <span>one dot is {perDot === 1 ? 'one row' : plural(perDot, 'row')}</span>
      </p>
    </div>
  );
}
