import { useMemo } from 'preact/hooks';
import { PREVIOUS_SAVE } from '../../../shared/compared-files';
import type { RankingResult } from '../../../shared/result';
import { countText, metricText } from '../../../shared/text';
import type { RankCurve } from '../../../shared/view';
import { LineChart, type Hit } from '../../chart/line-chart';
import type { Marker } from '../../chart/markers';
import type { Curve } from '../../chart/options';
import { nearest, type Distance, type Point } from '../../chart/points';
import { CurveLegend } from '../../compare/curve-legend';
import { seriesOf, type ComparedContext } from '../../compare/series';

interface Props {
  readonly result: RankingResult;
  readonly curves: readonly RankCurve[];
  readonly model: number;
  readonly k: number;
  readonly compared: ComparedContext;
  readonly onPick: (k: number) => void;
}

/** Mean precision against mean recall as k grows, with a marker at k. */
export function RankChart({ result, curves, model, k, compared, onPick }: Props) {
  const lines = useMemo(
    (): Curve[] => [
      ...curves.map((curve, series): Curve => ({
        points: pointsOf(curve),
        series,
        weight: series === model ? 'strong' : 'normal',
      })),
      ...compared.comparedFiles.flatMap((file): Curve[] => {
        const series = seriesOf(compared, file, curves.length, model);
        const weight = file.key === PREVIOUS_SAVE ? 'previous' : 'normal';
        return file.rankCurve ? [{ points: pointsOf(file.rankCurve), series, weight }] : [];
      }),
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
      <div class="caption">
        <CurveLegend result={result} model={model} compared={compared} hasLine={() => true} />
        <span class="area" title="The mean of each query's average precision, over its whole list">
          mean average precision <strong>{metricText(result.models[model].meanAveragePrecision)}</strong>
        </span>
      </div>
      <LineChart
        description={`Mean precision against mean recall for ${result.models[model].name}, as more of each ranking is kept.`}
        xTitle="Recall"
        yTitle="Precision"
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
