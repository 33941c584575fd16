import type { PanelState, ToPanel } from '../shared/messages';
import { InputError } from '../shared/problem';
import type { Answer, Query, QueryKind } from '../shared/queries';
import { fromWire, toWire } from '../shared/wire';
import type { Host } from './host';

/** What the editor stores for the panel. The host restores the panel from `path` after a reload. */
interface Stored {
  readonly path?: string;
  readonly place?: readonly (readonly [string, unknown])[];
}

declare function acquireVsCodeApi(): {
  postMessage(message: unknown): void;
  getState(): Stored | undefined;
  setState(state: Stored): void;
};

/** The panel's connection to the extension host. `show` is called with each new state. */
export function editorHost(show: (state: PanelState) => void): Host {
  const editor = acquireVsCodeApi();
  const waiting = new Map<number, { finish(reply: ToPanel & { type: 'answer' }): void }>();
  let lastId = Date.now();
  let state: Partial<PanelState> = {};

  const place = new Map(editor.getState()?.place);
  const store = () => editor.setState({ path: state.path, place: [...place] });

  const host: Host = {
    place: {
      get: (key) => place.get(key),
      set(key, value) {
        place.set(key, value);
        store();
      },
    },
    isLive: true,
    hasRows: true,
    opens: () => true,
    send: (message) => editor.postMessage(toWire(message)),
    ask: <K extends QueryKind>(query: Query<K>, signal?: AbortSignal) =>
      new Promise<Answer<K>>((resolve, reject) => {
        const finish = ({ answer, problem }: ToPanel & { type: 'answer'; answer?: Answer<K> }) => {
          if (answer !== undefined) resolve(answer);
          else if (problem) reject(InputError.of(problem));
        };
        const id = ++lastId;
        waiting.set(id, { finish });
        host.send({ type: 'ask', id, query });
        signal?.addEventListener('abort', () => waiting.has(id) && host.send({ type: 'cancel-ask', id }));
      }),
    correct: (changes) =>
      new Promise((resolve, reject) => {
        const id = ++lastId;
        waiting.set(id, { finish: ({ problem }) => (problem ? reject(InputError.of(problem)) : resolve()) });
        host.send({ type: 'correct', id, changes: [...changes] });
      }),
  };

  window.addEventListener('message', (event) => {
    // The cast is safe, because only the host can post to this page, and it posts only `ToPanel` messages.
    const message = fromWire(event.data) as ToPanel;
    if (message.type === 'answer') {
      waiting.get(message.id)?.finish(message);
      waiting.delete(message.id);
      return;
    }
    state = { ...state, ...message.changed, ...Object.fromEntries(message.gone.map((key) => [key, undefined])) };
    if (message.changed.path) store();
    const { path, name, status, preferences } = state;
    if (path && name && status && preferences) show({ ...state, path, name, status, preferences });
  });
  return host;
}
