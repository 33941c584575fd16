import type { Producer } from './producer';

/** In Inspect's log of a multiple-choice task, the truth is `target`, and each scorer records the answer that it found. */
export const inspect: Producer = (fields) => {
  const { columns } = fields[0].place.table;
  if (!['target', 'choices'].every((wanted) => columns.some(({ name }) => name === wanted))) return undefined;
  const predicted = fields.map(({ name }) => name).filter((name) => /^scores\.[^.]+\.answer$/.test(name));
  return predicted.length > 0 ? { truth: 'target', predicted } : undefined;
};
