import { render } from 'preact';
import '../../../media/styles/report.css';
import { parseReport } from '../../shared/report';
import { App } from '../app';
import { HostContext } from '../host';
import { offlineHost } from './offline-host';

const dark = window.matchMedia('(prefers-color-scheme: dark)');
const followTheme = () => (document.body.className = dark.matches ? 'vscode-dark' : 'vscode-light');
dark.addEventListener('change', followTheme);
followTheme();

const report = parseReport(document.getElementById('report')?.textContent ?? '');
const root = document.body.appendChild(document.createElement('div'));
const host = offlineHost(report, (state) =>
  render(
    <HostContext.Provider value={host}>
      <App state={state} />
    </HostContext.Provider>,
    root,
  ),
);
host.send({ type: 'ready' });
