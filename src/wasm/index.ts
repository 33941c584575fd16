// The hot loops of reading text, in AssemblyScript. `src/read/formats/fast-path` is their only caller.
import { fillReciprocals } from './decimal';

export { scanDelimited } from './delimited';
export { scanJsonLines } from './json-lines';
export { KEYS, KEYS_BYTES, MAX_COLUMNS, TEXT, TEXT_BYTES, VALUES, VALUES_BYTES, describeColumn } from './layout';
export { beginScan, lines, next } from './layout';

fillReciprocals();
