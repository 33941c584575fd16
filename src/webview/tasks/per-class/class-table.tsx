import { useMemo } from 'preact/hooks';
import type { Metric } from '../../../core/counts';
import type { ItemClassResult } from '../../../shared/result';
import { labelShortener } from '../../../shared/short-names';
import { capitalised, countText, thresholdText } from '../../../shared/text';
import { Swatch } from '../../chart/swatch';
import { useHost } from '../../host';
import { Link } from '../../ui/link';
import { useSearch } from '../../ui/search';
import { metricColumn, SortableTable, TABLE_LABEL_LENGTH } from '../../ui/sortable-table';
import { MAX_NAMED } from './limits';

interface Props {
  readonly classes: readonly (ItemClassResult & { readonly coco?: { readonly ap: Metric } })[];
  readonly nouns: readonly [one: string, several: string];
  /** What the support counts. */
  readonly supportTitle: string;
  readonly onPoint: (label: string | undefined) => void;
}

/** With many classes, the worst come first and there is a search box. */
export function ClassTable({ classes, nouns: [noun, nouns], supportTitle, onPoint }: Props) {
  const { opens } = useHost();
  const many = classes.length > MAX_NAMED;
  const { box, wanted, matches } = useSearch(`Search for a ${noun}`);
  const rows = useMemo(
    () => classes.map((ofClass, index) => ({ ...ofClass, index })).filter(({ label }) => matches(label)),
    [classes, wanted],
  );
  const shortLabel = useMemo(() => labelShortener(classes.map(({ label }) => label)), [classes]);
  type Row = (typeof rows)[number];
  const nameCell = ({ label, index }: Row) => (
    <Link disabled={!opens(label)} title={`Open ${label}`} sends={{ type: 'options', set: { focus: label } }}>
      {!many && <Swatch series={index} />} {shortLabel(label, TABLE_LABEL_LENGTH)}
    </Link>
  );
  const areaColumn = metricColumn<Row>('AP', ({ averagePrecision }) => averagePrecision, 'Average precision');
  const cocoHint = "COCO's average precision, over IoU 0.5 to 0.95";
  const cocoColumn = metricColumn<Row>('mAP', ({ coco }) => coco?.ap ?? null, cocoHint);
  return (
    <>
      {many && box}
      <SortableTable<Row>
        label={capitalised(nouns)}
        rows={rows}
        initial={many ? { title: 'F1', ascending: true } : undefined}
        onPoint={(row) => onPoint(row?.label)}
        columns={[
          { title: noun, value: ({ index }) => index, show: nameCell },
          { title: supportTitle, value: ({ support }) => support, show: ({ support }) => countText(support) },
          metricColumn('precision', ({ precision }) => precision),
          metricColumn('recall', ({ recall }) => recall),
          metricColumn('F1', ({ f1 }) => f1),
          classes.some(({ averagePrecision }) => averagePrecision !== null) && {
            ...(classes[0].coco ? cocoColumn : areaColumn),
            minor: classes.some(({ threshold }) => threshold !== undefined),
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
          : opens(rows[0].label) &&
            `Click a ${noun} to see it ${supportTitle === 'rows' ? 'against the rest' : 'alone'}.`}
      </p>
    </>
  );
}
