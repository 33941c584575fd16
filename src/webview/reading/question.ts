import type { Fix } from '../../shared/problem';
import type { Status } from '../../shared/state';

export type PickerField = (Fix & { kind: 'choose' })['what'];

/** The read option that the user must choose, if reading failed for lack of one. */
export function questionOf(status: Status): PickerField | undefined {
  const fix = status.is === 'failed' ? status.problem.fix : undefined;
  if (fix?.kind === 'labels-file') return 'truth';
  return fix?.kind === 'choose' ? fix.what : undefined;
}
