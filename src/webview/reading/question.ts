import type { Fix } from '../../shared/problem';
import type { Status } from '../../shared/state';

export type PickerField = (Fix & { kind: 'choose' })['what'];

/** The choice without which the file cannot be read, if that is why it failed. */
export function questionOf(status: Status): PickerField | undefined {
  const fix = status.is === 'failed' ? status.problem.fix : undefined;
  if (fix?.kind === 'labels-file') return 'truth';
  return fix?.kind === 'choose' ? fix.what : undefined;
}
