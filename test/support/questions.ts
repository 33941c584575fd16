import { coin, ROWS, score, table, truth } from './reading';

/** A file in which nothing but the result tells two columns apart, so that either could be the truth. */
export function twoTruths(rows = ROWS, [first, second] = ['first', 'second']) {
  return table({ [first]: truth, [second]: coin, score }, rows);
}
