import { useMemo } from 'preact/hooks';
import { PREVIOUS_SAVE } from '../../shared/compared-files';
import { goalText, parseGoal } from '../../shared/goal';
import type { ModelSummary } from '../../shared/summary';
import { metricText, thresholdText } from '../../shared/text';
import { paintPrecisionRecallGuides } from '../chart/guides';
import { LineChart, type Hit } from '../chart/line-chart';
import type { Marker } from '../chart/markers';
import type { Curve } from '../chart/options';
import type { Surface } from '../chart/paint';
import { nearest, precisionRecallPoints, type Distance } from '../chart/points';
import { CurveLegend } from '../compare/curve-legend';
import { seriesOf, type ComparedContext } from '../compare/series';
import { paintGoalRegion } from './goal-region';
import { pointAt } from './operating-point';
import type { ThresholdViewModel } from './view-model';

/** Models after this many are drawn only while they are selected. */
const MAX_DRAWN = 8;

interface Props {
  readonly viewModel: ThresholdViewModel;
  /** The file's own models, at the thresholds on screen. */
  readonly summaries: readonly ModelSummary[];
  readonly compared: ComparedContext;
  /** The precision of guessing. */
  readonly prevalence?: number;
}

/** The precision-recall curve of each model, with a marker at its threshold. */
export function CurveChart({ viewModel, summaries, compared, prevalence }: Props) {
  const { result, plots, model, current, control } = viewModel;
  const points = useMemo(() => plots.models.map((plot) => (plot ? precisionRecallPoints(plot.curve) : [])), [plots]);
  const isDrawn = (index: number) => index === model || index < MAX_DRAWN;
  const comparedFiles = compared.comparedFiles.flatMap((comparedFile) => {
    const { model: own } = comparedFile;
    return own
      ? [
          {
            ...comparedFile,
            own,
            series: seriesOf(compared, comparedFile, result.models.length, model),
            isPrevious: comparedFile.key === PREVIOUS_SAVE,
          },
        ]
      : [];
  });
  const comparedCurves = useMemo(
    () =>
      comparedFiles.flatMap(({ curve, series, isPrevious }): Curve[] =>
        curve
          ? [
              {
                points: precisionRecallPoints(curve),
                series,
                stepped: true,
                weight: isPrevious ? 'previous' : 'normal',
              },
            ]
          : [],
      ),
    [plots, model, comparedFiles.map(({ key, revision, own }) => `${key} ${revision} ${own.name}`).join()],
  );
  const ownCurves = useMemo(
    () =>
      points.flatMap((own, series): Curve[] =>
        isDrawn(series)
          ? [
              {
                points: own,
                series,
                stepped: true,
                filled: series === model,
                weight: series === model ? 'strong' : 'normal',
              },
            ]
          : [],
      ),
    [points, model],
  );
  const curves = useMemo(() => [...ownCurves, ...comparedCurves], [ownCurves, comparedCurves]);
  const markers = [
    ...comparedFiles,
    ...summaries.flatMap((own, series) => (isDrawn(series) ? [{ own, series, isPrevious: false }] : [])),
  ]
    .flatMap(({ own: { precision, recall }, series, isPrevious }): Marker[] =>
      precision.value === null || recall.value === null
        ? []
        : [
            {
              x: recall.value,
              y: precision.value,
              series,
              isPrevious,
              size: series === model && !isPrevious ? 6 : 4.5,
            },
          ],
    )
    .sort((a, b) => a.size - b.size);

  const hit = (distance: Distance): Hit | undefined => {
    const plot = plots.models[model];
    const index = nearest(points[model], distance, Math.min(1, points[model].length - 1));
    if (!plot || index < 0) return undefined;
    const { x, y } = points[model][index];
    const point = pointAt(plot, index);
    const text = `threshold ${thresholdText(point.threshold)}\nprecision ${metricText(y)}, recall ${metricText(x)}`;
    return { x, y, text, pick: () => control.moveTo(point) };
  };

  // The chart shows the file's own rows, so it has no region for a goal at another prevalence.
  const goal = current.goal && current.goal.prevalence === undefined ? parseGoal(current.goal.text) : undefined;

  const guides = (surface: Surface) => {
    if (goal) paintGoalRegion(surface, goal, control.counts);
    paintPrecisionRecallGuides(surface, prevalence);
  };
  const area = current.averagePrecision === null ? undefined : metricText(current.averagePrecision);
  return (
    <>
      <div class="caption">
        <CurveLegend
          result={result}
          model={model}
          compared={compared}
          hasLine={(index) => plots.models[index] !== null}
        />
        {area && (
          <span class="area" title="The area under the curve: the precision to expect, averaged over every recall">
            average precision <strong>{area}</strong>
          </span>
        )}
      </div>
      <LineChart
        description={`Precision against recall for ${current.name}: precision ${metricText(current.precision)} at recall ${metricText(current.recall)}${area ? `, average precision ${area}` : ''}.${prevalence === undefined ? '' : ` Guessing has a precision of ${metricText(prevalence)}.`}`}
        xTitle="Recall"
        yTitle="Precision"
        curves={curves}
        markers={markers}
        guides={guides}
        guidesKey={goal ? `${goalText(goal)} ${current.tp} ${current.fp}` : ''}
        hit={hit}
        draggable
      />
    </>
  );
}
