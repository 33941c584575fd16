import type { FromPanel } from '../shared/messages';
import { thresholdText } from '../shared/text';
import { chartImage } from './chart/image';
import { useHost } from './host';

interface Props {
  readonly markdown: () => string;
  readonly threshold?: number | null;
  /** The chart that the open tab shows. It is saved in place of the precision-recall curve. */
  readonly tabChart?: (FromPanel & { type: 'export-chart' })['name'];
}

/** The buttons that copy or export a result. */
export function Share({ markdown, threshold, tabChart }: Props) {
  const { send, isLive } = useHost();
  if (!isLive) return null;
  const saveChart = () => {
    const base64 = chartImage(`.view:not([hidden]) ${tabChart ? '.tabs' : '.top'}`);
    if (base64) send({ type: 'export-chart', name: tabChart ?? 'curve', base64 });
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
      <button
        class="secondary"
        title={tabChart ? 'Save the chart above' : 'Save the precision-recall chart'}
        onClick={saveChart}
      >
        Save {tabChart ? 'chart' : 'curve'} as PNG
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
