import { render } from 'preact';
import '../../media/styles/panel.css';
import type { PanelState, ToPanel } from '../shared/messages';
import { Refusal } from '../shared/problem';
import type { Answer, Queries, Query } from '../shared/view';
import { fromWire, toWire } from '../shared/wire';
import { App } from './app';
import { LinkContext, type Link } from './link';

declare function acquireVsCodeApi(): { postMessage(message: unknown): void; setState(state: unknown): void };

const editor = acquireVsCodeApi();
const waiting = new Map<number, { settle(reply: ToPanel & { type: 'answer' }): void }>();
let lastId = Date.now();
let state: Partial<PanelState> = {};

const link: Link = {
  isLive: true,
  hasRows: true,
  opens: () => true,
  send: (message) => editor.postMessage(toWire(message)),
  ask: <K extends keyof Queries>(query: Query<K>) =>
    new Promise<Answer<K>>((resolve, reject) => {
      const settle = ({ answer, problem }: ToPanel & { type: 'answer'; answer?: Answer<K> }) => {
        if (answer !== undefined) resolve(answer);
        else if (problem) reject(new Refusal(problem.code, problem.message));
      };
      waiting.set(++lastId, { settle });
      editor.postMessage(toWire({ type: 'ask', id: lastId, query }));
    }),
};

window.addEventListener('message', (event) => {
  // Only the host can post to this page, and it posts only these.
  const message = fromWire(event.data) as ToPanel;
  if (message.type === 'answer') {
    waiting.get(message.id)?.settle(message);
    waiting.delete(message.id);
    return;
  }
  state = { ...state, ...message.changed, ...Object.fromEntries(message.gone.map((key) => [key, undefined])) };
  if (message.changed.path) editor.setState({ path: message.changed.path });
  const { path, name, status, preferences } = state;
  if (!path || !name || !status || !preferences) return;
  render(
    <LinkContext.Provider value={link}>
      <App state={{ ...state, path, name, status, preferences }} />
    </LinkContext.Provider>,
    document.body,
  );
});

link.send({ type: 'ready' });
