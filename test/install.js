// Checks that the `cutoff` command and the library run outside the checkout, installed from `npm pack` and from a git URL.
// The second installs the last commit, and builds it.
const assert = require('node:assert/strict');
const { execFileSync } = require('node:child_process');
const {
  copyFileSync,
  cpSync,
  existsSync,
  symlinkSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  rmSync,
  writeFileSync,
} = require('node:fs');
const { tmpdir } = require('node:os');
const { join } = require('node:path');
const { pathToFileURL } = require('node:url');
const { root } = require('../scripts/setup');

const scratch = mkdtempSync(join(tmpdir(), 'cutoff-install-'));
const npm = (cwd, ...args) =>
  execFileSync(process.execPath, [process.env.npm_execpath, ...args], { cwd, encoding: 'utf8', stdio: 'pipe' });

function check(name, source) {
  const folder = join(scratch, name);
  mkdirSync(folder);
  writeFileSync(join(folder, 'package.json'), '{}');
  copyFileSync(join(root, 'media', 'examples', 'spam.csv'), join(folder, 'spam.csv'));
  npm(folder, 'install', '--no-audit', '--no-fund', '--loglevel=error', source);
  const cutoff = (...args) => npm(folder, 'exec', '--no', '--', 'cutoff', ...args);
  assert.equal(JSON.parse(cutoff('evaluate', 'spam.csv', '--json')).models[0].recall, 0.6);
  // Parquet and cutoff.json need the libraries that are bundled apart.
  copyFileSync(join(root, 'test', 'fixtures', 'arrow-lists.parquet'), join(folder, 'arrow.parquet'));
  writeFileSync(join(folder, 'cutoff.json'), '{ "version": 1, "files": { "*.parquet": { "threshold": 0 } } }');
  assert.equal(JSON.parse(cutoff('evaluate', 'arrow.parquet', '--json')).models[0].recall, 1);
  cutoff('report', 'spam.csv', '-o', 'report.html');
  assert.match(readFileSync(join(folder, 'report.html'), 'utf8'), /<title>spam\.csv/);
  const program =
    "import { evaluate } from 'cutoff-eval';\nconsole.log((await evaluate('spam.csv', { threshold: 0.5 })).models[0].tp);\n";
  const node = (...args) => execFileSync(process.execPath, args, { cwd: folder, encoding: 'utf8' });
  writeFileSync(join(folder, 'program.mjs'), program);
  assert.equal(
    node('program.mjs').trim(),
    String(JSON.parse(cutoff('evaluate', 'spam.csv', '--threshold', '0.5', '--json')).models[0].tp),
  );
  const typed =
    "import { evaluate } from 'cutoff-eval';\nexport const rows: number = (await evaluate('a', { score: 's' })).rows;\n// @ts-expect-error\nawait evaluate('a', { threshold: 'high' });\n";
  writeFileSync(join(folder, 'typed.mts'), typed);
  node(
    require.resolve('typescript/bin/tsc'),
    '--noEmit',
    '--strict',
    '--skipDefaultLibCheck',
    '--module',
    'nodenext',
    '--target',
    'es2022',
    'typed.mts',
  );
  console.log(`The command and the library run when installed from ${name}.`);
}

/** `npm pack` builds, so it runs in a copy of the checkout, and leaves dist/ to the tests that may be using it. */
function copyOfCheckout() {
  const copy = join(scratch, 'checkout');
  const args = ['ls-files', '-z', '--cached', '--others', '--exclude-standard'];
  for (const path of execFileSync('git', args, { cwd: root, encoding: 'utf8' }).split('\0'))
    if (path && existsSync(join(root, path))) cpSync(join(root, path), join(copy, path));
  symlinkSync(join(root, 'node_modules'), join(copy, 'node_modules'), 'junction');
  return copy;
}

try {
  const packed = npm(copyOfCheckout(), 'pack', '--silent', '--pack-destination', scratch).trim().split('\n').at(-1);
  check('a tarball', join(scratch, packed));
  check('git', `git+${pathToFileURL(root).href}`);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
