import { useContext } from 'preact/hooks';
import { scopeMarkdown } from '../shared/markdown';
import { scopeText, type Scope } from '../shared/scope';
import { thresholdText } from '../shared/text';
import { chartImage } from './chart/image';
import { PreferencesContext, useHost } from './host';
import { Menu } from './ui/menu';

interface Props {
  readonly scope: Scope;
  readonly markdown: () => string;
  readonly threshold?: number | null;
}

/** The end of the tab strip: the menu that copies or exports a result, and the button that folds the curve. */
export function StripActions(props: Props) {
  const { send, isLive } = useHost();
  const { isFolded = false } = useContext(PreferencesContext);
  const title = isFolded ? 'Show the curve' : 'Fold the curve away';
  return (
    <div class="strip-actions">
      {isLive && <Menu title="Export">{(close) => <ExportItems {...props} close={close} />}</Menu>}
      <button
        class="quiet fold"
        title={title}
        aria-label={title}
        onClick={() => send({ type: 'fold', isFolded: !isFolded })}
      />
    </div>
  );
}

const TAB_CHARTS = ['thresholds', 'roc', 'calibration'] as const;

function ExportItems({ scope, markdown, threshold, close }: Props & { close: () => void }) {
  const { send } = useHost();
  const { isFolded } = useContext(PreferencesContext);
  const view = '.view:not([hidden])';
  const tabChart = TAB_CHARTS.find((name) => document.querySelector(`${view} [data-chart=${name}] canvas`));
  // A slice's value is text from the file, so a report has only the slices that are on show.
  const slice = document.querySelector<HTMLSelectElement>(`${view} :is(#slice-by, #clinical-by)`)?.value || undefined;
  const hasFindings = document.querySelector(`${view} .findings[data-found]`) !== null;
  const hasCurve = document.querySelector(`${view} .top canvas`) !== null;
  const saveChart = (name: typeof tabChart) => {
    const base64 = chartImage(`${view} ${name ? '.tabs' : '.top'}`, scopeText(scope));
    if (base64) send({ type: 'export-chart', name: name ?? 'curve', base64 });
  };
  const item = (title: string, act: () => void) => (
    <button
      class="quiet"
      onClick={() => {
        act();
        close();
      }}
    >
      {title}
    </button>
  );
  return (
    <>
      {typeof threshold === 'number' &&
        item('Copy threshold', () => send({ type: 'copy', text: thresholdText(threshold) }))}
      {item('Copy as Markdown', () => send({ type: 'copy', text: `${scopeMarkdown(scope)}\n\n${markdown()}` }))}
      {!isFolded && hasCurve && item('Save curve as PNG', () => saveChart(undefined))}
      {tabChart && item('Save chart as PNG', () => saveChart(tabChart))}
      {item('Export report', () => send({ type: 'export-report', slice, hasFindings }))}
    </>
  );
}
