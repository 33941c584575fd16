import type { ComponentProps } from 'preact';
import type { FromPanel } from '../../shared/messages';
import { useHost } from '../host';

/** A button that looks like a link, and sends one message to the host. */
export function Link({ sends, ...props }: ComponentProps<'button'> & { readonly sends: FromPanel }) {
  const { send } = useHost();
  return <button {...props} class="link" onClick={() => send(sends)} />;
}
