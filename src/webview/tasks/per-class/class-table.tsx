import { useMemo } from 'preact/hooks';
import type { ClassResult } from '../../../shared/result';
import { labelShortener } from '../../../shared/short-names';
import { countText, thresholdText } from '../../../shared/text';
import { Swatch } from '../../chart/swatch';
import { useHost } from '../../host';
import { useSearch } from '../../ui/search';
import { metricColumn, SortableTable, TABLE_LABEL_LENGTH } from '../../ui/sortable-table';
import { MAX_NAMED } from './limits';

interface Props {
  readonly classes: readonly ClassResult[];
  readonly noun: 'class' | 'label';
  readonly onPoint: (label: string | undefined) => void;
}

/** With many classes, the worst come first and there is a search box. */
export function ClassTable({ classes, noun, onPoint }: Props) {
  const { send, opens } = useHost();
  const many = classes.length > MAX_NAMED;
  const { box, wanted, matches } = useSearch(`Search for a ${noun}`);
  const rows = useMemo(
    () => classes.map((own, index) => ({ ...own, index })).filter(({ label }) => matches(label)),
    [classes, wanted],
  );
  const shortLabel = useMemo(() => labelShortener(classes.map(({ label }) => label)), [classes]);
  type Row = (typeof rows)[number];
  const nameCell = ({ label, index }: Row) => (
    <button
      class="link"
      disabled={!opens(label)}
      title={`Open ${label} against the rest`}
      onClick={() => send({ type: 'options', set: { focus: label } })}
    >
      {!many && <Swatch series={index} />} {shortLabel(label, TABLE_LABEL_LENGTH)}
    </button>
  );
  return (
    <>
      {many && box}
      <SortableTable<Row>
        label={noun === 'class' ? 'Classes' : 'Labels'}
        rows={rows}
        initial={many ? { title: 'F1', ascending: true } : undefined}
        onPoint={(row) => onPoint(row?.label)}
        columns={[
          { title: noun, value: ({ index }) => index, show: nameCell },
          { title: 'rows', value: ({ support }) => support, show: ({ support }) => countText(support) },
          metricColumn('precision', ({ precision }) => precision),
          metricColumn('recall', ({ recall }) => recall),
          metricColumn('F1', ({ f1 }) => f1),
          classes.some(({ averagePrecision }) => averagePrecision !== null) && {
            ...metricColumn<Row>('AP', ({ averagePrecision }) => averagePrecision, 'Average precision'),
            minor: noun === 'label',
          },
          classes.some(({ threshold }) => typeof threshold === 'number') && {
            title: 'threshold',
            value: ({ threshold }) => threshold ?? null,
            show: ({ threshold }) => (typeof threshold === 'number' ? thresholdText(threshold) : '–'),
          },
        ]}
      />
      <p class="hint">
        {rows.length === 0
          ? `No ${noun} has that in its name.`
          : opens(rows[0].label) && `Click a ${noun} to see it against the rest.`}
      </p>
    </>
  );
}
