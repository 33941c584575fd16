import { useMemo } from 'preact/hooks';
import type { RankingResult } from '../../../shared/result';
import { countText, metricText } from '../../../shared/text';
import type { RankCurve } from '../../../shared/view';
import { LineChart, type Hit } from '../../chart/line-chart';
import type { Marker } from '../../chart/markers';
import type { Curve } from '../../chart/options';
import { nearest, type Distance, type Point } from '../../chart/points';
import { CurveLegend } from '../../compare/curve-legend';
import { comparedRows } from '../../compare/series';
import type { BodyProps } from '../task-view';

interface Props extends BodyProps<RankingResult> {
  readonly curves: readonly RankCurve[];
  readonly k: number;
  readonly onPick: (k: number) => void;
}

/** Mean precision against mean recall as k grows, with a marker at k. */
export function RankChart({ result, curves, model, k, context: { compared }, onPick }: Props) {
  const lines = useMemo(
    (): Curve[] => [
      ...curves.map((curve, series): Curve => ({
        points: pointsOf(curve),
        series,
        weight: series === model ? 'strong' : 'normal',
      })),
      ...comparedRows(compared, curves.length, model).flatMap(
        ({ comparedFile: { rankCurve }, series, isPrevious }): Curve[] =>
          rankCurve ? [{ points: pointsOf(rankCurve), series, weight: isPrevious ? 'previous' : 'normal' }] : [],
      ),
    ],
    [curves, model, compared.comparedFiles.map(({ key, revision, name }) => `${key} ${revision} ${name}`).join()],
  );
  const markers = lines
    .flatMap(({ points, series, weight }): Marker[] =>
      points
        .slice(k - 1, k)
        .map((point) => ({ ...point, series, isPrevious: weight === 'previous', size: weight === 'strong' ? 6 : 4.5 })),
    )
    .sort((a, b) => a.size - b.size);
  const hit = (distance: Distance): Hit => {
    const index = nearest(lines[model].points, distance);
    const { x, y } = lines[model].points[index];
    const text = `top ${countText(index + 1)}\nprecision ${metricText(y)}, recall ${metricText(x)}`;
    return { x, y, text, pick: () => onPick(index + 1) };
  };
  return (
    <>
      <CurveLegend result={result} model={model} compared={compared} hasLine={() => true}>
        <span class="area" title="The mean of each query's average precision, over its whole list">
          mean average precision <strong>{metricText(result.models[model].meanAveragePrecision)}</strong>
        </span>
      </CurveLegend>
      <LineChart
        description={`Mean precision against mean recall for ${result.models[model].name}, as more of each ranking is kept.`}
        curves={lines}
        markers={markers}
        hit={hit}
        draggable
      />
    </>
  );
}

function pointsOf({ precisionAtK, recallAtK }: RankCurve): Point[] {
  return Array.from(recallAtK, (x, place) => ({ x, y: precisionAtK[place] }));
}
