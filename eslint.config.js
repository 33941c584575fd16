const js = require('@eslint/js');
const { defineConfig } = require('eslint/config');
const globals = require('globals');
const ts = require('typescript-eslint');

/** What each folder of src/ may import. docs/architecture.md gives the reasons. */
const LAYERS = {
  wasm: [],
  core: [],
  shared: ['core'],
  read: ['core', 'shared', 'node'],
  engine: ['core', 'shared', 'read', 'node'],
  cli: ['core', 'shared', 'engine', 'node'],
  host: ['core', 'shared', 'engine', 'node', 'vscode'],
  webview: ['core', 'shared', 'dom'],
};

function layerRules([layer, allowed]) {
  const others = Object.keys(LAYERS).filter((name) => name !== layer && !allowed.includes(name));
  const patterns = [`^(\\.\\./)+(${others.join('|')})/`];
  if (!allowed.includes('node')) patterns.push('^node:');
  if (!allowed.includes('vscode')) patterns.push('^vscode$');
  const message = `src/${layer} may use only: ${allowed.join(', ') || 'itself'}.`;
  return {
    files: [`src/${layer}/**`],
    rules: {
      'no-restricted-imports': ['error', { patterns: patterns.map((regex) => ({ regex, message })) }],
      'no-restricted-globals': [
        'error',
        ...(allowed.includes('dom') ? [] : ['window', 'document']),
        ...(allowed.includes('node') ? [] : ['process', 'Buffer', 'require']),
      ],
    },
  };
}

module.exports = defineConfig(
  { ignores: ['dist', '.cache', '.vscode-test', 'src/read/formats/shortcut/compiled.ts'] },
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
  Object.entries(LAYERS).map(layerRules),
);
