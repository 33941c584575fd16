const { readdirSync } = require('node:fs');
const { dirname, join, relative, sep } = require('node:path');
const js = require('@eslint/js');
const { defineConfig } = require('eslint/config');
const globals = require('globals');
const ts = require('typescript-eslint');

/**
 * What each folder of src/ may import: other folders, single modules in them, and the platforms `node`, `dom` and
 * `vscode`. docs/contributing/architecture.md gives the reasons.
 */
const LAYERS = {
  wasm: [],
  core: [],
  shared: ['core'],
  read: ['core', 'shared', 'node'],
  infer: ['core', 'shared', 'read'],
  dataset: ['core', 'shared', 'read', 'infer', 'node'],
  tasks: ['core', 'shared', 'read', 'infer', 'dataset'],
  config: ['core', 'shared', 'read', 'node'],
  engine: [
    'core',
    'shared',
    'read',
    'infer',
    'dataset',
    'config',
    'tasks/task',
    'tasks/registry',
    'tasks/resolved-options',
    'tasks/slices',
    'node',
  ],
  live: ['core', 'shared', 'engine/api', 'read/files/revision', 'read/limits', 'read/bytes/stream', 'node'],
  agent: ['core', 'shared', 'live', 'read/files/readable', 'node'],
  cli: ['core', 'shared', 'engine/api', 'agent/mcp', 'node'],
  library: ['core', 'shared', 'engine/api'],
  python: ['core', 'shared', 'read', 'cli', 'node'],
  host: ['core', 'shared', 'live', 'agent', 'read/files/readable', 'read/files/real-path', 'node', 'vscode'],
  webview: ['core', 'shared', 'dom'],
};

/** A folder of the webview has the same name as a top-level one, so a path is judged by where it leads. */
const layersRule = {
  create(context) {
    const src = join(__dirname, 'src');
    const [layer] = relative(src, context.filename).split(sep);
    const allowed = [layer, ...LAYERS[layer]];
    const check = ({ source }) => {
      const target = targetOf(source?.value, dirname(context.filename), src);
      if (target === undefined || allowed.some((name) => target === name || target.startsWith(`${name}/`))) return;
      context.report({ node: source, message: `src/${layer} may use only: ${allowed.join(', ')}.` });
    };
    return { 'ImportDeclaration, ImportExpression, ExportNamedDeclaration, ExportAllDeclaration, TSImportType': check };
  },
};

/** The platform or the path below src/ that an import names; `undefined` for a library, or a file outside src/. */
function targetOf(specifier, folder, src) {
  if (specifier === 'vscode') return 'vscode';
  if (specifier?.startsWith('node:')) return 'node';
  if (!specifier?.startsWith('.')) return undefined;
  const path = relative(src, join(folder, specifier)).split(sep).join('/');
  return path.startsWith('..') ? undefined : path;
}

function globalsRule([layer, allowed]) {
  const forbidden = [
    ...(allowed.includes('dom') ? [] : ['window', 'document']),
    ...(allowed.includes('node') ? [] : ['process', 'Buffer', 'require']),
  ];
  return { files: [`src/${layer}/**`], rules: { 'no-restricted-globals': ['error', ...forbidden] } };
}

/** Outside the task folders, code may neither name a kind of task nor guess it from the fields of a result. */
const TASK_KIND_TESTS = [
  `Literal[value=/^(${readdirSync(join(__dirname, 'src', 'webview', 'tasks'))
    .filter((name) => !name.includes('.'))
    .join('|')})$/]:not(TSLiteralType > Literal)`,
  'BinaryExpression[operator="in"][left.value=/^(macro|classes|confusion|positive|tp)$/]',
].map((selector) => ({ selector, message: 'Ask the task through its interface, or look the kind up in a table.' }));

module.exports = defineConfig(
  { ignores: ['dist', '.cache', '.vscode-test', 'src/read/formats/fast-path/compiled.ts'] },
  js.configs.recommended,
  { files: ['**/*.js'], languageOptions: { sourceType: 'commonjs', globals: globals.node } },
  { files: ['test/**/*.js'], languageOptions: { globals: globals.mocha } },
  { files: ['test/**/*.ts'], extends: [ts.configs.recommended] },
  {
    files: ['src/**/*.{ts,tsx}'],
    ignores: ['src/wasm/**'],
    extends: [ts.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
      '@typescript-eslint/no-confusing-void-expression': 'off',
      '@typescript-eslint/switch-exhaustiveness-check': ['error', { considerDefaultExhaustiveForUnions: true }],
    },
  },
  // AssemblyScript has types of its own, which its compiler checks, and literals of 64 bits.
  { files: ['src/wasm/**'], extends: [ts.configs.strict], rules: { 'no-loss-of-precision': 'off' } },
  {
    files: ['src/**/*.{ts,tsx}'],
    plugins: { cutoff: { rules: { layers: layersRule } } },
    rules: { 'cutoff/layers': 'error' },
  },
  Object.entries(LAYERS).map(globalsRule),
  {
    files: ['src/**/*.{ts,tsx}'],
    ignores: ['src/tasks/*/**', 'src/tasks/registry.ts', 'src/webview/tasks/**'],
    rules: { 'no-restricted-syntax': ['error', ...TASK_KIND_TESTS] },
  },
);
