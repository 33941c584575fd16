import { useMemo } from 'preact/hooks';
import { goalText, parseGoal } from '../../shared/goal';
import { PREVIOUS_SAVE } from '../../shared/rivals';
import { metricText, thresholdText } from '../../shared/text';
import { paintPrecisionRecallGuides } from '../chart/guides';
import type { Marker } from '../chart/markers';
import type { Curve } from '../chart/options';
import type { Surface } from '../chart/paint';
import { Plane, type Hit } from '../chart/plane';
import { nearest, precisionRecallPoints, type Distance } from '../chart/points';
import { Swatch } from '../chart/swatch';
import { seriesOf, type Competition } from '../compare/competition';
import { Legend } from '../legend';
import { paintGoalRegion } from './goal-region';
import { pointAt } from './operating-point';
import { shownModels, type Scene } from './scene';

/** More models than this are drawn only one at a time. */
const MOST_DRAWN = 8;

/** The precision-recall curve of each model, with a marker at its threshold. */
export function CurveChart({ scene, competition }: { scene: Scene; competition: Competition }) {
  const { result, plots, model, current, control } = scene;
  const points = useMemo(() => plots.models.map((plot) => (plot ? precisionRecallPoints(plot.track) : [])), [plots]);
  const isDrawn = (index: number) => index === model || index < MOST_DRAWN;
  const rivals = competition.rivals.flatMap((rival) => {
    const { model: own } = rival;
    return own && !('macro' in own)
      ? [
          {
            ...rival,
            own,
            series: seriesOf(competition, rival, result.models.length, model),
            ghost: rival.key === PREVIOUS_SAVE,
          },
        ]
      : [];
  });
  const rivalCurves = useMemo(
    () =>
      rivals.flatMap(({ curve, series, ghost }): Curve[] =>
        curve
          ? [{ points: precisionRecallPoints(curve), series, stepped: true, weight: ghost ? 'ghost' : 'normal' }]
          : [],
      ),
    [plots, model, rivals.map(({ key, revision, own }) => `${key} ${revision} ${own.name}`).join()],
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
  const curves = useMemo(() => [...ownCurves, ...rivalCurves], [ownCurves, rivalCurves]);
  const markers = [
    ...rivals,
    ...shownModels(scene).flatMap((own, series) => (isDrawn(series) ? [{ own, series, ghost: false }] : [])),
  ]
    .flatMap(({ own: { precision, recall }, series, ghost }): Marker[] =>
      precision === null || recall === null
        ? []
        : [{ x: recall, y: precision, series, ghost, size: series === model && !ghost ? 6 : 4.5 }],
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

  const goal = current.goal && parseGoal(current.goal.text);
  const guides = (surface: Surface) => {
    if (goal) paintGoalRegion(surface, goal, current);
    paintPrecisionRecallGuides(surface, result.baseline.prevalence);
  };
  const area = current.averagePrecision === null ? undefined : metricText(current.averagePrecision);
  return (
    <>
      <div class="caption">
        {result.models.length > 1 && (
          <Legend
            names={result.models.map(({ name }) => name)}
            model={model}
            hasLine={(index) => plots.models[index] !== null}
          />
        )}
        {result.models.length === 1 && rivals.length > 0 && (
          <span class="rival" title="this file" data-series={0} data-solid>
            <Swatch series={0} line={plots.models[0] ? 'solid' : undefined} /> this file
          </span>
        )}
        {rivals.map(({ key, name, series, ghost, curve }) => (
          <span key={key} class="rival" title={name} data-series={ghost ? 'ghost' : series}>
            <Swatch series={series} ghost={ghost} line={curve && 'dashed'} /> {name}
          </span>
        ))}
        {area && (
          <span class="area" title="The area under the curve: the precision to expect, averaged over every recall">
            average precision <strong>{area}</strong>
          </span>
        )}
      </div>
      <Plane
        description={`Precision against recall for ${current.name}: precision ${metricText(current.precision)} at recall ${metricText(current.recall)}${area ? `, average precision ${area}` : ''}. Guessing has a precision of ${metricText(result.baseline.prevalence)}.`}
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
