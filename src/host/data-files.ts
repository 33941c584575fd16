/** The formats that are opened automatically, and offered as a second file. */
const ENDINGS = ['csv', 'tsv', 'tab', 'psv', 'txt', 'jsonl', 'ndjson', 'json', 'parquet', 'npy', 'npz', 'xlsx'];

export const DATA_FILE = new RegExp(`\\.(${ENDINGS.join('|')})(\\.gz)?$`, 'i');

/** Also finds every other `.gz` file. The editor's patterns heed case, so each letter is spelled both ways. */
export const DATA_FILES_GLOB = `**/*.{${[...ENDINGS, 'gz'].join().replace(/[a-z]/g, (letter) => `[${letter}${letter.toUpperCase()}]`)}}`;
