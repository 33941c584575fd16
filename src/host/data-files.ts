/** The formats that are opened automatically, and offered as a second file. */
const ENDINGS = ['csv', 'tsv', 'tab', 'psv', 'txt', 'jsonl', 'ndjson', 'json', 'parquet', 'npy', 'npz', 'xlsx'];

export const DATA_FILE = new RegExp(`\\.(${ENDINGS.join('|')})(\\.gz)?$`, 'i');

/** Also finds every other `.gz` file. */
export const DATA_FILES_GLOB = `**/*.{${ENDINGS.join()},gz}`;
