import type { EvaluateOptions } from '../../shared/options';
import { useHost } from '../host';

/** Returns a function that sets the review band or the column of the segments. An empty text removes either. */
export function usePolicyChoice(pinned: EvaluateOptions) {
  const { send } = useHost();
  // An empty choice is stored only to switch a pinned one off, so that it hides nothing that is pinned later.
  return (option: 'review' | 'thresholdBy', value: number | string): void =>
    send(
      value === '' && pinned[option] === undefined
        ? { type: 'options', unset: [option] }
        : { type: 'options', set: { [option]: value } },
    );
}
