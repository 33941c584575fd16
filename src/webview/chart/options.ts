import type { ChartDataset, ChartOptions } from 'chart.js';
import { color } from 'chart.js/helpers';
import type { Point } from './points';
import { dashOf, SERIES_COUNT, type Theme } from './theme';

// Converts a chart's curves and axes to Chart.js datasets and options.

export interface Curve {
  readonly points: readonly Point[];
  readonly series: number;
  readonly weight: 'strong' | 'normal' | 'faint' | 'previous';
  readonly stepped?: boolean;
  readonly filled?: boolean;
}

export interface Tick {
  readonly at: number;
  readonly text: string;
}

export interface Axes {
  /** Without titles, the axes are recall and precision. */
  readonly xTitle?: string;
  readonly yTitle?: string;
  /** Where both axes start, to zoom in on the corner at (1, 1). */
  readonly from?: number;
  /** Replaces the evenly spaced ticks of the x axis. Memoise the array. */
  readonly xTicks?: readonly Tick[];
  readonly yTicks?: readonly Tick[];
}

/** The width left of the plot, and the space right of it. The slider below uses the same, so that they line up. */
const GUTTER = 46;
const MARGIN = 10;

export function datasetOf(
  { points, series, weight, stepped, filled }: Curve,
  theme: Theme,
): ChartDataset<'line', Point[]> {
  const colour = weight === 'previous' ? theme.muted : theme.series[series % SERIES_COUNT];
  const faded = (alpha: number) => color(colour).alpha(alpha).rgbString();
  return {
    data: [...points],
    // Each step takes the precision of the point that it leads to, which makes its area the average precision.
    stepped: stepped ? 'after' : false,
    borderColor: weight === 'faint' ? faded(0.4) : weight === 'previous' ? faded(0.7) : colour,
    borderWidth: weight === 'strong' ? 2.2 : 1.4,
    borderDash: dashOf(series, weight !== 'normal'),
    borderJoinStyle: 'round',
    backgroundColor: faded(0.11),
    fill: filled ? 'origin' : false,
    pointRadius: 0,
    clip: { left: 1, top: 3, right: 3, bottom: 1 },
    order: weight === 'strong' ? 0 : 1,
  };
}

export function optionsOf(theme: Theme, axes: Axes): ChartOptions<'line'> {
  const { xTitle = 'Recall', yTitle = 'Precision', from = 0, xTicks, yTicks } = axes;
  const font = { family: theme.font, size: 11 };
  const scale = (text: string) =>
    ({
      type: 'linear',
      min: from,
      max: 1,
      border: { display: false },
      title: { display: true, text, color: theme.muted, font, padding: 0 },
      ticks: {
        stepSize: (1 - from) / 4,
        color: theme.muted,
        font,
        maxRotation: 0,
        align: yTicks ? 'inner' : 'center',
        callback: (value: unknown) => String(Number(Number(value).toFixed(3))),
      },
    }) as const;
  return {
    animation: false,
    parsing: false,
    maintainAspectRatio: false,
    events: [],
    layout: { autoPadding: false, padding: { top: 10, right: MARGIN } },
    scales: {
      x: {
        ...scale(xTitle),
        grid: { display: false },
        afterFit: (axis) => void (axis.paddingRight = 0),
        afterTickToLabelConversion: (axis) => {
          if (xTicks) axis.ticks = xTicks.map(({ at, text }) => ({ value: at, label: text }));
        },
      },
      y: {
        ...scale(yTitle),
        grid: { color: theme.grid, tickLength: 3 },
        afterFit: (axis) => void (axis.width = GUTTER + (yTicks ? 10 : 0)),
        afterTickToLabelConversion: (axis) => {
          if (yTicks) axis.ticks = yTicks.map(({ at, text }) => ({ value: at, label: text }));
        },
      },
    },
  };
}
