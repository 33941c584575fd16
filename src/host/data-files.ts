/** The formats that are opened automatically, and offered as a second file. */
const ENDINGS = [
  'csv',
  'tsv',
  'tab',
  'psv',
  'txt',
  'jsonl',
  'ndjson',
  'json',
  'parquet',
  'npy',
  'npz',
  'xlsx',
  'trec',
  'run',
  'qrels',
  'conll',
  'iob',
  'bio',
];

/** Runs and qrels often have no ending, or one that says which they are, as in `run.bm25` and `qrels.dev`. */
const RUN_FILES = ['run', 'qrels'];

export const DATA_FILE = new RegExp(
  `\\.(${ENDINGS.join('|')})(\\.gz)?$|(^|[\\\\/])(${RUN_FILES.join('|')})(\\.(?!(py|sh|[jt]s|r|log|bat|ps1|ipynb|ya?ml|md)$)[\\w.-]+)?$`,
  'i',
);

/** Also finds every other `.gz` file. The editor's patterns heed case, so each letter is spelled both ways. */
export const DATA_FILES_GLOB = `**/{${[...[...ENDINGS, 'gz'].map((ending) => `*.${ending}`), 'run', 'run.*']
  .join()
  .replace(/[a-z]/g, (letter) => `[${letter}${letter.toUpperCase()}]`)}}`;
