import { useMemo } from 'preact/hooks';
import { pooledRemark, spreadOf, spreadText } from '../../shared/across-slices';
import type { Slice } from '../../shared/result';
import { capitalised, metricText } from '../../shared/text';
import type { SliceList } from '../../shared/view';
import { LineChart } from '../chart/line-chart';
import type { Curve } from '../chart/options';
import { precisionRecallPoints } from '../chart/points';

interface Props {
  readonly slices: readonly Slice[];
  readonly folds: NonNullable<SliceList['folds']>;
  readonly model: number;
}

/** Each fold's curve behind the pooled one, and the mean and deviation over the folds beside the pooled numbers. */
export function Folds({ slices, folds, model }: Props) {
  const curves = useMemo(
    () =>
      folds.curves.map((curve, index): Curve => ({
        points: precisionRecallPoints(curve),
        series: model,
        stepped: true,
        weight: index === 0 ? 'strong' : 'faint',
      })),
    [folds, model],
  );
  const remark = pooledRemark(folds.pooled, slices);
  return (
    <>
      {curves.length > 0 && (
        <LineChart description={`The curves of ${slices.length} folds, behind the pooled curve.`} curves={curves} />
      )}
      <table class="numbers folds" aria-label="Over the folds">
        <thead>
          <tr>
            <td />
            <th>mean ± SD</th>
            <th>pooled</th>
          </tr>
        </thead>
        <tbody>
          {folds.pooled.map(({ key, label, value }) => (
            <tr key={key}>
              <td>{capitalised(label)}</td>
              <td>{spreadText(spreadOf(slices, key))}</td>
              <td>{metricText(value)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {remark && <p class="remark">{remark}</p>}
    </>
  );
}
