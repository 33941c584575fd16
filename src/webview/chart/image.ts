import { Chart } from 'chart.js';
import { dashOf, readTheme, SERIES_COUNT } from './theme';

const SCALE = 2;
const MARGIN = 12;
const LINE = 18;

/** Renders the chart inside an element as a base64 PNG, on the theme's background and with its legend below it. */
export function chartImage(selector: string): string | undefined {
  const source = document.querySelector<HTMLCanvasElement>(`${selector} canvas`);
  const chart = source && Chart.getChart(source);
  const image = document.createElement('canvas');
  const context = image.getContext('2d');
  if (!source || !chart || !context) return undefined;
  const legend = [...document.querySelectorAll<HTMLElement>(`${selector} [data-series]`)];
  const theme = readTheme();
  image.width = (chart.width + 2 * MARGIN) * SCALE;
  image.height = (chart.height + 2 * MARGIN + legend.length * LINE) * SCALE;
  context.scale(SCALE, SCALE);
  context.fillStyle = theme.background;
  context.fillRect(0, 0, image.width, image.height);

  // Drawn again at the image's own resolution, so that it is sharp whatever the screen's is.
  const drawAt = (ratio: number) => {
    chart.options.devicePixelRatio = ratio;
    chart.resize();
  };
  drawAt(SCALE);
  context.drawImage(source, MARGIN, MARGIN, chart.width, chart.height);
  drawAt(window.devicePixelRatio);

  context.font = `12px ${theme.font}`;
  context.fillStyle = theme.text;
  context.lineWidth = 2;
  legend.forEach(({ title, ariaPressed, dataset }, line) => {
    const [x, y] = [MARGIN + chart.chartArea.left, MARGIN + chart.height + (line + 0.5) * LINE];
    const isPrevious = dataset.series === 'previous';
    context.strokeStyle = isPrevious ? theme.muted : theme.series[Number(dataset.series) % SERIES_COUNT];
    context.setLineDash(dashOf(Number(dataset.series), isPrevious || 'solid' in dataset || ariaPressed === 'true'));
    context.stroke(new Path2D(`M${x} ${y}h28`));
    context.fillText(title, x + 36, y + 4);
  });
  return image.toDataURL('image/png').split(',')[1];
}
