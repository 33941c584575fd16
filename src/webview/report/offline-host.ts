import { signedThreshold } from '../../core/sorted-scores';
import type { ComparedFileView } from '../../shared/compared-files';
import { applyIntent } from '../../shared/intents';
import type { PanelState } from '../../shared/messages';
import { flaggingKey } from '../../shared/policy-text';
import { InputError } from '../../shared/problem';
import type { Answer, Query, QueryKind } from '../../shared/queries';
import type { Report, ReportView } from '../../shared/report';
import { modelIndex, type Result } from '../../shared/result';
import { PAGE_SIZE, type RowPage, type ShownRow } from '../../shared/rows';
import type { Preferences } from '../../shared/state';
import { SUMMARY_METRICS } from '../../shared/summary';
import { quote } from '../../shared/text';
import { thresholdName } from '../../shared/threshold-names';
import type { ModelPlot, Preview } from '../../shared/view';
import type { Host } from '../host';
import { viewOf } from '../tasks/views';
import { indexFor } from '../threshold/operating-point';

const NO_COLUMNS: Preview = {
  columns: [],
  wholeColumns: [],
  moreColumns: 0,
  sliceable: [],
  isSearchable: false,
  costs: [],
  segments: [],
  dates: [],
};

/** Replaces the host and the engine in a report, using the data embedded in the page. */
export function offlineHost(report: Report, show: (state: PanelState) => void): Host {
  let preferences: Preferences = {
    readOptions: {},
    options: { focus: report.focus },
    model: report.model,
  };
  const reportViewOf = (focus: string | undefined) => report.views.find((view) => view.focus === focus);
  const current = () => reportViewOf(preferences.options.focus) ?? report.views[0];
  const asMade = () => current().focused ?? report.result;
  const isMoved = (model: number) =>
    flaggingKey(atChosenThresholds(asMade(), current(), preferences).models[model]) !==
    flaggingKey(asMade().models[model]);
  const refuseIfMoved = (what: string) => {
    if (asMade().models.some((_, model) => isMoved(model)))
      throw new InputError('bad-option', `This report has ${what} only at the threshold that it was made with.`);
  };

  const answers: { readonly [K in QueryKind]?: (query: Query<K>) => Answer<K> | undefined } = {
    step: ({ model, threshold, toward }) => {
      const plot = current().plots?.models[model];
      return plot
        ? (plot.curve.thresholds.at(Math.max(0, indexFor(plot, threshold) - toward * plot.sign)) ?? threshold)
        : undefined;
    },
    rows(query) {
      const { model, cell, page } = query;
      const lists = isMoved(model) ? undefined : current().policyRows?.[model];
      const list = cell.of === 'band' ? lists?.band : cell.of === 'matrix' ? lists?.[cell.cell] : undefined;
      return list ? pageOf(list, list.rows, page) : rowsOf(current(), query);
    },
    row: ({ model, index }) => {
      const { rows: cells, policyRows, errors } = current();
      const lists = [cells?.[model], policyRows?.[model]].flatMap((byCell) => Object.values<RowPage>(byCell ?? {}));
      const all = errors?.[model].rows ?? lists.flatMap(({ rows }) => rows);
      const row = all.find((entry) => entry.index === index);
      return row && { values: row.cells, models: [] };
    },
    compare: ({ model, against }) =>
      current().compared?.verdicts.find((entry) => entry.model === model && areSame(entry.against, against))?.answer,
    leaderboard({ runs }) {
      const found = current().compared?.leaderboards.find((entry) => areSame(entry.runs, runs))?.answer;
      if (found && found.metric !== SUMMARY_METRICS[asMade().task].area) refuseIfMoved('its leaderboard');
      return found;
    },
    findings({ model }) {
      refuseIfMoved('its weak slices');
      const { findings } = current();
      if (findings?.model === model) return findings.answer;
      throw new InputError('bad-option', `This report has the weak slices only of ${quote(report.model)}.`);
    },
    slices({ model, column }) {
      refuseIfMoved('its slices');
      return current().slices.find((entry) => entry.model === model && entry.column === column)?.answer;
    },
  };

  return {
    isLive: false,
    correct: () => Promise.reject(new Error('A report cannot be reviewed')),
    place: new Map<string, unknown>(),
    hasRows: (report.views[0].rows ?? report.views[0].errors) !== undefined,
    opens: (label) => reportViewOf(label) !== undefined,
    send(message) {
      const { type } = message;
      if (type === 'fold' || type === 'threshold' || type === 'model' || type === 'options')
        preferences = applyIntent(preferences, message);
      const view = current();
      const result = atChosenThresholds(report.result, view, preferences);
      const focused = view.focused && atChosenThresholds(view.focused, view, preferences);
      const comparedFiles = (view.compared?.comparedFiles ?? []).map((entry) =>
        followingSlider(entry, view, focused ?? result, report.model, preferences),
      );
      show({
        path: report.name,
        name: report.name,
        status: { is: 'ready', settled: true },
        preferences: { ...preferences, ticked: view.compared?.ticked },
        stamp: '',
        result,
        focused,
        narrowed: report.narrowed,
        caveat: report.caveat,
        incomplete: report.incomplete,
        plots: view.plots,
        preview: {
          ...NO_COLUMNS,
          sliceable: [...new Set(view.slices.map(({ column }) => column))],
          isSearchable: view.findings !== undefined,
        },
        tab: view.slices.length > 0 || view.findings ? 'Slices' : undefined,
        comparisons: { stamp: '', comparedFiles },
      });
    },
    ask: <K extends QueryKind>(query: Query<K>) =>
      new Promise<Answer<K>>((resolve) => {
        const answer = answers[query.kind]?.(query);
        if (answer === undefined) throw new InputError('bad-option', 'This report does not hold that.');
        resolve(answer);
      }),
  };
}

function areSame(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

/** The result with each model at the threshold that the reader has set. */
function atChosenThresholds(result: Result, { plots, focus }: ReportView, { options }: Preferences): Result {
  const thresholds = new Map(options.thresholds);
  const thresholdOf = (model: number) => thresholds.get(thresholdName(result.models, { model, label: focus }));
  return (plots && viewOf(result).atThresholds?.(result, plots, thresholdOf)) ?? result;
}

/** An earlier version of the file moves to the threshold that the reader has set. */
function followingSlider(
  comparedFile: ComparedFileView,
  { compared, plots, focus }: ReportView,
  result: Result,
  modelName: string,
  { options }: Preferences,
): ComparedFileView {
  const curve = new Map(compared?.earlierCurves).get(comparedFile.key);
  const model = modelIndex(result, modelName);
  const isMoved = new Map(options.thresholds).has(thresholdName(result.models, { model, label: focus }));
  const before = comparedFile.model;
  const moved = curve && plots && isMoved && viewOf(result).earlierVersionAt?.(result, plots, model, curve);
  if (!moved || !before) return comparedFile;
  const { precision, recall, main, threshold, thresholdBy, thresholdKey } = moved;
  const columns = before.columns.map(
    (entry) => [precision, recall, main].find(({ key }) => key === entry.key) ?? entry,
  );
  return {
    ...comparedFile,
    model: { ...before, precision, recall, main, threshold, thresholdBy, thresholdKey, missesGoal: false, columns },
  };
}

function rowsOf({ rows, errors, plots }: ReportView, { model, cell, page }: Query<'rows'>): Answer<'rows'> | undefined {
  if (errors) return pageOf(errors[model], errors[model].rows, page);
  const list = cell.of === 'matrix' ? rows?.[model][cell.cell] : undefined;
  if (!list || cell.of !== 'matrix') return undefined;
  const plot: ModelPlot | null | undefined = plots?.models[model];
  const { threshold } = cell;
  const flagged = cell.cell === 'tp' || cell.cell === 'fp';
  const inCell = list.rows.filter(
    ({ score = 0 }) => !plot || threshold === null || plot.sign * score >= signedThreshold(plot, threshold) === flagged,
  );
  return pageOf(list, inCell, page);
}

function pageOf(list: RowPage, inCell: readonly ShownRow[], page: number): RowPage {
  const total = inCell.length;
  const shown = Math.min(page, Math.max(0, Math.ceil(total / PAGE_SIZE) - 1));
  return { ...list, inCell: total, total, page: shown, rows: inCell.slice(shown * PAGE_SIZE, (shown + 1) * PAGE_SIZE) };
}
