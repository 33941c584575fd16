import { ratio, type Counts, type MatrixCell } from '../core/counts';
import { groupBy } from '../core/group-by';
import type { RateIntervals } from '../core/intervals';
import { csvLine } from './csv';
import { escapeMarkdown, markdownTable } from './markdown';
import type { Estimated, Slice } from './result';
import { conditionsOf, conditionWords, sliceName } from './scope';
import { countText, inNumberOrder, metricText } from './text';
import type { NarrowedSlice } from './view';

// Sensitivity, specificity, PPV and NPV, as papers report them.

export const TABLE_FORMATS = ['markdown', 'csv', 'latex'] as const;

type Counted = Counts & Estimated & { readonly intervals: RateIntervals };

/** Each measure's title, its interval, and the cells of its numerator and of the rest of its denominator. */
const MEASURES = [
  ['Sensitivity', 'recall', 'tp', 'fn'],
  ['Specificity', 'specificity', 'tn', 'fp'],
  ['PPV', 'precision', 'tp', 'fp'],
  ['NPV', 'npv', 'tn', 'fn'],
] as const;

export const CLINICAL_TITLES = MEASURES.map(([title]) => title);

export interface ClinicalRow {
  readonly name: string;
  readonly cells: readonly { readonly value: string; readonly interval: string; readonly counts: string }[];
}

/** What the first row is called: "Overall" only if the panel is not narrowed. */
export function firstRowName(slices: readonly NarrowedSlice[] = []): string {
  return (
    conditionsOf(slices)
      .map(conditionWords)
      .map(({ column, operator, value }) => `${column}${operator === '=' ? ':' : ` ${operator}`} ${value}`)
      .join(', ') || 'Overall'
  );
}

/** All rows together, and then each slice in the order of its value. */
export function clinicalRows(overall: Counted, slices: readonly Slice[], name = firstRowName()): ClinicalRow[] {
  const byValue = (a: Slice, b: Slice) => inNumberOrder(a.value, b.value);
  const ordered = [...groupBy(slices, ({ column }) => column).values()].flatMap((ofColumn) => ofColumn.sort(byValue));
  const ofSlices = ordered.flatMap((slice) =>
    'npv' in slice ? rowOf(`${slice.column}: ${sliceName(slice.value)}`, slice) : [],
  );
  return [rowOf(name, overall), ...ofSlices];
}

function rowOf(name: string, counted: Counted): ClinicalRow {
  const isUnknown = (cell: MatrixCell) => counted.unknownCells?.includes(cell) ?? false;
  const cells = MEASURES.map(([, key, part, rest]) => ({
    value: metricText(isUnknown(part) || isUnknown(rest) ? null : ratio(counted[part], counted[part] + counted[rest])),
    interval: counted.intervals[key]?.map(metricText).join('–') ?? '',
    counts: counted.estimated ? 'estimated' : `${countText(counted[part])}/${countText(counted[part] + counted[rest])}`,
  }));
  return { name, cells };
}

/** The header and the rows, as plain texts. */
export function clinicalCells(rows: readonly ClinicalRow[]): string[][] {
  return [
    ['', ...CLINICAL_TITLES.map((title) => `${title} (95% CI)`)],
    ...rows.map(({ name, cells }) => [
      name,
      ...cells.map(({ value, interval, counts }) => `${value}${interval && ` (${interval})`} [${counts}]`),
    ]),
  ];
}

/** `caption` says what the numbers are about. CSV has it in its empty corner, so that every line keeps five cells. */
export function clinicalText(
  rows: readonly ClinicalRow[],
  format: (typeof TABLE_FORMATS)[number],
  caption: string,
): string {
  const [header, ...lines] = clinicalCells(rows);
  switch (format) {
    case 'markdown':
      return (
        `${escapeMarkdown(caption)}\n\n` +
        markdownTable(
          header,
          lines.map(([name, ...cells]) => [escapeMarkdown(name), ...cells]),
        )
      );
    case 'csv':
      return [header.with(0, caption), ...lines].map(csvLine).join('');
    case 'latex': {
      const [top, ...body] = [header, ...lines].map((cells) => `${cells.map(escapeLatex).join(' & ')} \\\\`);
      const table = ['\\begin{tabular}{lrrrr}', '\\hline', top, '\\hline', ...body, '\\hline', '\\end{tabular}'];
      // The caption is a comment, and is escaped so that it can be moved into a \caption.
      return [`% ${escapeLatex(caption)}`, ...table, ''].join('\n');
    }
  }
}

const LATEX = new Map([
  ['\\', '\\textbackslash{}'],
  ['~', '\\textasciitilde{}'],
  ['^', '\\textasciicircum{}'],
  ['<', '\\textless{}'],
  ['>', '\\textgreater{}'],
  ['|', '\\textbar{}'],
  ['–', '--'],
]);

/** A bracket or a star at the start of a row would be taken for an argument of the line break before it. */
function escapeLatex(text: string): string {
  const escaped = text.replace(/\s+/g, ' ').replace(/[\\~^<>|–&%$#_{}]/g, (char) => LATEX.get(char) ?? `\\${char}`);
  return escaped.replace(/^\s*[[*]/, '{}$&');
}
