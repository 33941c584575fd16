import { useContext } from 'preact/hooks';
import type { Problem } from '../../shared/problem';
import { capitalised } from '../../shared/text';
import type { SliceList } from '../../shared/view';
import { PreferencesContext, useAnswer, useHost, type Asked } from '../host';

/** One model's slices by a column. */
export function useSlices(column: string, model: number, revision: string): Asked<SliceList> {
  const { period, dateOrder } = useContext(PreferencesContext).options;
  return useAnswer({ kind: 'slices', model, column }, JSON.stringify([revision, period, dateOrder]));
}

/** Stands in for slices that are not there: a wait, a problem, or the question about the order of a date's parts. */
export function SliceProblem({ problem }: { problem: Problem | undefined }) {
  const { send } = useHost();
  return (
    <p class="hint">
      {problem?.message ?? 'Reading the column…'}{' '}
      {problem?.fix?.kind === 'date-order' &&
        (['day-first', 'month-first'] as const).map((dateOrder) => (
          <button key={dateOrder} class="link" onClick={() => send({ type: 'options', set: { dateOrder } })}>
            {capitalised(dateOrder.replace('-', ' '))}
          </button>
        ))}
    </p>
  );
}
