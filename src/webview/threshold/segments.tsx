import { useContext, useState } from 'preact/hooks';
import { MIN_SEGMENT_POSITIVES } from '../../shared/policy';
import { segmentGainText } from '../../shared/policy-text';
import type { BinaryModelResult } from '../../shared/result';
import { sliceName } from '../../shared/scope';
import { countText, listText, metricText, quote, shorten, thresholdText } from '../../shared/text';
import { OfferedColumnsContext } from './offered-columns';

/** Chooses the column in each of whose values a goal is met. */
export function SegmentMenu({ column = '', onChoose }: { column?: string; onChoose: (column: string) => void }) {
  const columns = [...new Set([...useContext(OfferedColumnsContext).segments, ...(column ? [column] : [])])];
  if (columns.length === 0) return null;
  return (
    <p class="segment-menu">
      Meet it{' '}
      <select aria-label="Segments" value={column} onChange={(event) => onChoose(event.currentTarget.value)}>
        <option value="">with one threshold</option>
        {columns.map((name) => (
          <option key={name} value={name}>
            in each {name}
          </option>
        ))}
      </select>
    </p>
  );
}

const SHOWN_WHEN_FOLDED = 6;
/** If a value has more characters than this, each gets a line of its own above its numbers. */
const LONG_NAME = 7;

interface TableProps {
  readonly model: BinaryModelResult;
  /** Whether the slider's handle is at the shared threshold. */
  readonly isSliderShared: boolean;
}

/** Each value's threshold and what it gives. The values with a threshold of their own come first. */
export function SegmentTable({ model, isSliderShared }: TableProps) {
  const { thresholdBy = '', segments, segmentGain, goal, estimated, unknownCells } = model;
  const [isOpen, setOpen] = useState(false);
  if (!segments) return null;
  const all = segments.toSorted((a, b) => Number(a.isShared) - Number(b.isShared));
  const folds = all.length > SHOWN_WHEN_FOLDED + 1;
  const shown = folds && !isOpen ? all.slice(0, SHOWN_WHEN_FOLDED) : all;
  const unreached = all.filter(({ reachable }) => reachable !== undefined).map(({ value }) => quote(value));
  const positivesText = (count: number) =>
    unknownCells ? '?' : estimated ? `~${countText(Math.round(count))}` : countText(count);
  return (
    <div class="segments">
      <div class="scroll">
        <table
          class={all.some(({ value }) => value.length > LONG_NAME) ? 'numbers long-names' : 'numbers'}
          aria-label={`Thresholds by ${thresholdBy}`}
        >
          <thead>
            <tr>
              {[thresholdBy, 'Threshold', 'Positives', 'Precision', 'Recall'].map((title, column) => (
                <th key={column}>{column === 0 ? <span class="clipped">{title}</span> : title}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {shown.map(({ value, threshold, isShared, tp, fn, precision, recall }) => (
              <tr key={value}>
                <td title={sliceName(value)}>{shorten(sliceName(value), 60)}</td>
                <td>{isShared ? 'shared' : thresholdText(threshold)}</td>
                <td>{positivesText(tp + fn)}</td>
                <td>{metricText(precision)}</td>
                <td>{metricText(recall)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {folds && (
        <button class="link" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          {isOpen ? 'Show fewer' : `Show all ${countText(all.length)}`}
        </button>
      )}
      {segmentGain && <p class="gain">{segmentGainText(segmentGain)}</p>}
      {unreached.length > 0 && (
        <p class="remark">The goal is out of reach in {listText(unreached)}, so the shared threshold applies there.</p>
      )}
      <p class="hint source">
        {isSliderShared
          ? 'The slider shows the shared threshold,'
          : 'The slider shows the strictest threshold, up to which the band reaches. The box shows the shared one,'}{' '}
        for {goal ? `values with fewer than ${MIN_SEGMENT_POSITIVES} positives` : 'any other value'}. Moving the slider
        goes back to one threshold for all rows.
      </p>
    </div>
  );
}
