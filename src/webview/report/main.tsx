import { render } from 'preact';
import '../../../media/styles/report.css';
import { parseReport } from '../../shared/report';
import { App } from '../app';
import { LinkContext } from '../link';
import { standIn } from './stand-in';

const dark = window.matchMedia('(prefers-color-scheme: dark)');
const followTheme = () => (document.body.className = dark.matches ? 'vscode-dark' : 'vscode-light');
dark.addEventListener('change', followTheme);
followTheme();

const report = parseReport(document.getElementById('report')?.textContent ?? '');
const root = document.body.appendChild(document.createElement('div'));
const link = standIn(report, (state) =>
  render(
    <LinkContext.Provider value={link}>
      <App state={state} />
    </LinkContext.Provider>,
    root,
  ),
);
link.send({ type: 'ready' });
