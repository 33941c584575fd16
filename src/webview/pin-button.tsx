import type { PinRequest } from '../shared/messages';
import { useLink } from './link';

export function PinButton({ pin, isPinned }: { pin: PinRequest; isPinned: boolean }) {
  const { send } = useLink();
  return (
    <button
      class="secondary"
      disabled={isPinned}
      title={`Write this ${'goal' in pin ? 'goal' : 'threshold'} to cutoff.json, for the team and the command line`}
      onClick={() => send({ type: 'pin', pin })}
    >
      {isPinned ? 'Pinned' : 'Pin'}
    </button>
  );
}
