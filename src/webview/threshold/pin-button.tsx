import type { PinRequest } from '../../shared/messages';
import { useHost } from '../host';

export function PinButton({ pin, isPinned }: { pin: PinRequest; isPinned: boolean }) {
  const { send } = useHost();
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
