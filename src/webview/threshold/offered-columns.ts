import { createContext } from 'preact';
import type { Preview } from '../../shared/view';

/** The columns that a goal may use. */
export interface OfferedColumns extends Pick<Preview, 'costs' | 'segments' | 'dates'> {
  /** While the file is read, a column that a new goal needs may not be there yet. */
  readonly isReading: boolean;
}

export const NO_OFFERED_COLUMNS: OfferedColumns = { costs: [], segments: [], dates: [], isReading: false };

export const OfferedColumnsContext = createContext(NO_OFFERED_COLUMNS);

export function hasDays({ dates }: OfferedColumns): boolean {
  return dates.some(({ holds }) => holds !== 'months');
}
