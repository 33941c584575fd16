import type { Metric } from '../core/counts';
import type { TrendPoint } from '../shared/compared-files';
import type { ModelSummary } from '../shared/summary';
import type { View } from '../shared/view';

const MAX_SAVES = 20;

interface Entry {
  readonly id: number;
  /** Saves belong to one trend only if this is equal: the same model, read the same way, on as many rows. */
  readonly series: string;
  readonly averagePrecision: Metric;
  /** By `ModelSummary.thresholdKey`. */
  readonly f1: Map<string, Metric>;
}

/** The numbers of a file's recent saves. Each F1 is kept with its threshold, so that a trend never mixes thresholds. */
export class Trend {
  private entries: readonly Entry[] = [];
  private lastVersion = '';

  /** Adds a save, or replaces an earlier version of it. */
  set(id: number, { stamp, inputs, result }: View, model: ModelSummary): void {
    const reading = { ...result.reading, lines: undefined, labelsLines: undefined, config: undefined };
    const series = JSON.stringify([
      model.name,
      result.truth,
      reading,
      result.rows + result.skippedRows,
      result.corrections?.relabelled,
    ]);
    const version = JSON.stringify([stamp, inputs, series]);
    if (version !== this.lastVersion) {
      this.lastVersion = version;
      this.entries = [
        ...this.entries.filter((entry) => entry.id !== id),
        { id, series, averagePrecision: model.area.value, f1: new Map<string, Metric>() },
      ].slice(-5 * MAX_SAVES);
    }
    this.addF1(id, model);
  }

  /** Records an earlier save's F1 at another threshold. */
  addF1(id: number, { thresholdKey, main }: ModelSummary): void {
    const f1 = this.entries.find((entry) => entry.id === id)?.f1;
    if (f1 && f1.size > 100) f1.clear();
    f1?.set(thresholdKey, main.value);
  }

  /** The saves that are comparable with the latest one, at its threshold. */
  points({ thresholdKey }: ModelSummary): TrendPoint[] {
    const alike = this.entries.filter(({ series }) => series === this.entries.at(-1)?.series).slice(-MAX_SAVES);
    return alike.map(({ averagePrecision, f1 }) => ({ averagePrecision, f1: f1.get(thresholdKey) ?? null }));
  }
}
