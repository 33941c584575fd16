import { levelOf } from '../../core/ranking';
import { thresholdName } from '../../shared/choices';
import { applyIntent } from '../../shared/intents';
import type { PanelState } from '../../shared/messages';
import { Refusal } from '../../shared/problem';
import type { Report, ReportView } from '../../shared/report';
import type { BinaryModelResult, BinaryResult } from '../../shared/result';
import type { Preferences } from '../../shared/state';
import { PAGE_SIZE, type Answer, type ModelPlot, type Queries, type Query } from '../../shared/view';
import { indexFor, movedTo, pointAt, pointFor } from '../binary/operating-point';
import type { Link } from '../link';

/** Stands in for the host and the engine in a report, from what the page carries. */
export function standIn(report: Report, show: (state: PanelState) => void): Link {
  let preferences: Preferences = { choices: {}, decision: {}, model: report.model };
  const viewOf = (focus: string | undefined) => report.views.find((view) => view.focus === focus);
  const current = () => viewOf(preferences.decision.focus) ?? report.views[0];

  const answers: { readonly [K in keyof Queries]: (query: Query<K>) => Answer<K> | undefined } = {
    step: ({ model, threshold, toward }) => {
      const plot = current().plots?.models[model];
      return plot
        ? (plot.track.thresholds.at(Math.max(0, indexFor(plot, threshold) - toward * plot.sign)) ?? threshold)
        : undefined;
    },
    rows: (query) => rowsOf(current(), query),
    slices: () => undefined,
    compare: ({ model, against }) =>
      current().focused
        ? undefined
        : report.comparisons.find(
            (entry) => entry.model === model && JSON.stringify(entry.against) === JSON.stringify(against),
          )?.answer,
  };

  return {
    isLive: false,
    hasRows: report.views[0].rows !== undefined,
    opens: (label) => viewOf(label) !== undefined,
    send(message) {
      if (message.type === 'threshold' || message.type === 'model' || message.type === 'focus')
        preferences = applyIntent(preferences, message);
      const view = current();
      const result = report.result.task === 'binary' ? moved(report.result, view, preferences) : report.result;
      const focused = view.focused && moved(view.focused, view, preferences);
      const standing = { stamp: '', rivals: focused ? [] : report.rivals };
      show({
        path: report.name,
        name: report.name,
        status: { is: 'ready', settled: true },
        preferences,
        stamp: '',
        result,
        focused,
        plots: view.plots,
        standing,
      });
    },
    ask: <K extends keyof Queries>(query: Query<K> & { kind: K }) => {
      const answer = answers[query.kind](query);
      return answer === undefined
        ? Promise.reject(new Refusal('bad-option', 'This report does not hold that.'))
        : Promise.resolve(answer);
    },
  };
}

/** The result with each model at the threshold that the reader has set. */
function moved(result: BinaryResult, { plots, focus }: ReportView, { decision }: Preferences): BinaryResult {
  const models = result.models.map((model, index): BinaryModelResult => {
    const wanted = decision.thresholds?.find(([name]) => name === thresholdName(result.models, index, focus))?.[1];
    const plot = plots?.models[index];
    if (wanted === undefined || !plot) return model;
    // A large file's track lacks most points, so a typed threshold becomes the nearest one whose counts are known.
    const point = pointFor(plot, wanted) ?? pointAt(plot, indexFor(plot, wanted));
    return movedTo(model, point, result.reading.weight !== undefined);
  });
  return { ...result, models };
}

function rowsOf({ rows, plots }: ReportView, { model, cell, page }: Query<'rows'>): Answer<'rows'> | undefined {
  const list = cell.of === 'matrix' ? rows?.[model][cell.cell] : undefined;
  if (!list || cell.of !== 'matrix') return undefined;
  const plot: ModelPlot | null | undefined = plots?.models[model];
  const { threshold } = cell;
  const flagged = cell.cell === 'tp' || cell.cell === 'fp';
  const inCell = list.rows.filter(
    ({ score = 0 }) => !plot || threshold === null || plot.sign * score >= levelOf(plot, threshold) === flagged,
  );
  return { ...list, total: inCell.length, rows: inCell.slice(page * PAGE_SIZE, (page + 1) * PAGE_SIZE) };
}
