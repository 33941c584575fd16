// What `npm start`, `npm test` and `npm run package` share. It uses only Node, because it runs before anything is installed.
const { spawnSync } = require('node:child_process');
const { statSync } = require('node:fs');
const { join } = require('node:path');

const root = join(__dirname, '..');

/** Runs a script with this Node, and returns whether it succeeded. */
function node(args, env = {}) {
  return (
    spawnSync(process.execPath, args, { cwd: root, stdio: 'inherit', env: { ...process.env, ...env } }).status === 0
  );
}

/** On Windows `npm` is a batch file, so its script is run instead, or else a shell. `args` must need no quotes. */
function npm(...args) {
  if (process.env.npm_execpath) return node([process.env.npm_execpath, ...args]);
  return spawnSync(`npm ${args.join(' ')}`, { cwd: root, stdio: 'inherit', shell: true }).status === 0;
}

/**
 * Installs the dependencies if they are missing or older than the lock file, then builds. Exits if either fails.
 * With CUTOFF_BUILT=1 it does nothing, so that scripts that run side by side do not rewrite dist/ under each other.
 */
function setUp() {
  if (process.env.CUTOFF_BUILT === '1') return;
  const changedAt = (...path) => statSync(join(root, ...path), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const installed = changedAt('node_modules', '.package-lock.json') + 2000 >= changedAt('package-lock.json');
  if (!installed) console.log('Installing dependencies…');
  if (
    !(installed || npm('ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error')) ||
    !node(['esbuild.js'])
  ) {
    console.error('Set-up failed; the messages above say why.');
    process.exit(1);
  }
}

module.exports = { root, node, setUp };
