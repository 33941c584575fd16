import { isList, isRecord } from '../../cells/json';
import type { Table } from '../../table';

/** In Inspect's log of a multiple-choice task, the truth is `target`, and each scorer records the answer that it found. */
export function withInspectColumns(table: Table): Table {
  const [target, choices, scores] = ['target', 'choices', 'scores'].map((name) =>
    table.columns.findIndex((column) => column.name === name),
  );
  if (target < 0 || !table.sample.some((cells) => isList(cells[choices]))) return table;
  const scorers = table.sample.flatMap((cells) => (isRecord(cells[scores]) ? Object.entries(cells[scores]) : []));
  const predicted = scorers.flatMap(([name, score]) =>
    isRecord(score) && 'answer' in score ? `scores.${name}.answer` : [],
  );
  return predicted.length > 0
    ? { ...table, knownColumns: { truth: 'target', predicted: [...new Set(predicted)] } }
    : table;
}
