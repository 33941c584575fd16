import { useContext } from 'preact/hooks';
import type { Problem } from '../../shared/problem';
import type { SliceList } from '../../shared/view';
import { PreferencesContext, useAnswer, type Asked } from '../host';
import { DateOrderLinks } from '../ui/date-order';

/** One model's slices by a column. */
export function useSlices(column: string, model: number, revision: string): Asked<SliceList> {
  const { period, dateOrder } = useContext(PreferencesContext).options;
  return useAnswer({ kind: 'slices', model, column }, JSON.stringify([revision, period, dateOrder]));
}

/** Stands in for slices that are not there: a wait, a problem, or the question about the order of a date's parts. */
export function SliceProblem({ problem }: { problem: Problem | undefined }) {
  return (
    <p class="hint">
      {problem?.message ?? 'Reading the column…'} {problem?.fix?.kind === 'date-order' && <DateOrderLinks />}
    </p>
  );
}
