// The hot loops of reading text and of summing up rows of scores, in AssemblyScript.
// `src/read/formats/fast-path/wasm-scanner.ts` loads them.
import { fillReciprocals } from './decimal';

export { scanDelimited } from './delimited';
export { scanJsonLines } from './json-lines';
export { KEYS, KEYS_BYTES, MAX_COLUMNS, TEXT, TEXT_BYTES, VALUES, VALUES_BYTES, describeColumn } from './layout';
export { beginScan, lines, next } from './layout';
export { HIGHEST, SCORES, SUM_KINDS, SUMMARY_ROWS, addScores, findSumKinds } from './score-rows';

fillReciprocals();
