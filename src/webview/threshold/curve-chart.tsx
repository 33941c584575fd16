import { useMemo } from 'preact/hooks';
import { ratesOf, type Counts } from '../../core/counts';
import { isEstimated } from '../../shared/estimates';
import { goalText, parseGoal } from '../../shared/goal';
import { metricText, shorten, thresholdText } from '../../shared/text';
import { paintPrecisionRecallGuides } from '../chart/guides';
import { LineChart, type Hit } from '../chart/line-chart';
import type { Marker } from '../chart/markers';
import type { Curve } from '../chart/options';
import type { Surface } from '../chart/paint';
import { nearest, precisionRecallPoints, type Distance } from '../chart/points';
import { CurveLegend } from '../compare/curve-legend';
import { comparedRows } from '../compare/series';
import { withReviewed } from './band';
import { paintGoalRegion } from './goal-region';
import { pointAt } from './operating-point';
import type { ThresholdViewModel } from './view-model';

/** Models after this many are drawn only while they are selected. */
const MAX_DRAWN = 8;

interface Props {
  readonly viewModel: ThresholdViewModel;
  /** The precision of guessing. */
  readonly prevalence?: number;
}

/** The precision-recall curve of each model, with a marker at its threshold. */
export function CurveChart({ viewModel, prevalence }: Props) {
  const { result, plots, model, current, control, summaries } = viewModel;
  const { compared } = viewModel.context;
  const points = useMemo(() => plots.models.map((plot) => (plot ? precisionRecallPoints(plot.curve) : [])), [plots]);
  const drawn = summaries
    .map((summary, series) => ({ model: summary, series, isPrevious: false }))
    .filter(({ series }) => series === model || series < MAX_DRAWN);
  const files = comparedRows(compared, result.models.length, model);
  const filesKey = files
    .map((file) => `${file.comparedFile.key} ${file.comparedFile.revision} ${file.model.name}`)
    .join();
  const curves = useMemo(() => {
    const ofModels = drawn.map(({ series }): Curve => {
      const filled = series === model;
      return { points: points.at(series) ?? [], series, stepped: true, filled, weight: filled ? 'strong' : 'normal' };
    });
    const ofFiles = files.flatMap(({ comparedFile: { curve }, series, isPrevious }): Curve[] => {
      const weight = isPrevious ? 'previous' : 'normal';
      return curve ? [{ points: precisionRecallPoints(curve), series, stepped: true, weight }] : [];
    });
    return [...ofModels, ...ofFiles];
  }, [plots, model, drawn.length, filesKey]);
  const markers = [...files, ...drawn]
    .flatMap(({ model: { precision, recall }, series, isPrevious }): Marker[] => {
      const [x, y, size] = [recall.value, precision.value, series === model && !isPrevious ? 6 : 4.5];
      // Thresholds by segment lie off the curve, which is that of one threshold.
      const label = size === 6 && current.segments ? `by ${shorten(current.thresholdBy ?? '', 16)}` : undefined;
      return x === null || y === null ? [] : [{ x, y, series, isPrevious, size, label, isLabelRight: true }];
    })
    .concat(current.review ? bandMarker(withReviewed(control.counts, current.review), model) : [])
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
  // A single point would only repeat the precision and the recall above it.
  const hasCurve = curves.some((curve) => curve.points.length > 0);
  if (!hasCurve && drawn.length === 1 && files.every(({ isPrevious }) => isPrevious)) return null;

  const area = current.averagePrecision === null ? undefined : metricText(current.averagePrecision);
  return (
    <>
      <CurveLegend result={result} model={model} compared={compared} hasLine={(index) => plots.models[index] !== null}>
        {area && (
          <span class="area" title="The area under the curve: the precision to expect, averaged over every recall">
            {isEstimated(result) && 'estimated '}average precision <strong>{area}</strong>
          </span>
        )}
      </CurveLegend>
      <LineChart
        description={`Precision against recall for ${current.name}: precision ${metricText(current.precision)} at recall ${metricText(current.recall)}${area ? `, average precision ${area}` : ''}.${prevalence === undefined ? '' : ` Guessing has a precision of ${metricText(prevalence)}.`}`}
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

function bandMarker(counts: Counts, series: number): Marker[] {
  const { recall: x, precision: y } = ratesOf(counts);
  return x === null || y === null
    ? []
    : [{ x, y, series, size: 5.5, isBandEnd: true, label: 'with reviewed', isLabelRight: true }];
}
