import { thresholdText } from '../shared/text';
import { chartImage } from './chart/image';
import { useHost } from './host';

/** The buttons that copy or export a result. */
export function Share({ markdown, threshold }: { markdown: () => string; threshold?: number | null }) {
  const { send, isLive } = useHost();
  if (!isLive) return null;
  const saveChart = () => {
    const base64 = chartImage('.view:not([hidden]) .top');
    if (base64) send({ type: 'export-chart', base64 });
  };
  return (
    <div class="actions share">
      {typeof threshold === 'number' && (
        <button class="secondary" onClick={() => send({ type: 'copy', text: thresholdText(threshold) })}>
          Copy threshold
        </button>
      )}
      <button
        class="secondary"
        title="Copy the numbers as a Markdown table"
        onClick={() => send({ type: 'copy', text: markdown() })}
      >
        Copy as Markdown
      </button>
      <button class="secondary" title="Save the precision-recall chart" onClick={saveChart}>
        Save curve as PNG
      </button>
      <button
        class="secondary"
        title="One HTML file with a live slider, which works offline"
        onClick={() => send({ type: 'export-report' })}
      >
        Export report
      </button>
    </div>
  );
}
