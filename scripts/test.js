// Runs the linter, the type checker and every test that this machine can run. The unit tests print as they go. The
// checkers and the editor tests run beside them, and each prints whole once it has ended.
// With CUTOFF_REQUIRE_EDITOR=1, editor tests that cannot run count as a failure.
const { spawn } = require('node:child_process');
const { closeSync, existsSync, mkdtempSync, openSync, readFileSync, rmSync } = require('node:fs');
const { tmpdir } = require('node:os');
const { join } = require('node:path');
const { findChromium, findCodeServer, hasDisplay } = require('./editors');
const { root, setUp } = require('./setup');

const MOCHA = require.resolve('mocha/bin/mocha.js');
const HOST_SUITE = join('test', 'editor', 'run-host-suite.js');

const scratch = mkdtempSync(join(tmpdir(), 'cutoff-test-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));
const totals = { passed: 0, failed: 0 };
const notes = [];
/** Resolves once no stage writes straight to the terminal. */
let terminalIsFree = Promise.resolve();

/** Runs a script with this Node, and resolves to whether it succeeded. */
async function stage(name, args, { env = {}, isLive = false } = {}) {
  const startedAt = Date.now();
  const logPath = join(scratch, `${name}.log`);
  const output = isLive ? 'inherit' : openSync(logPath, 'w');
  if (isLive) console.log(`\n== ${name}`);
  // Node reads extra certificates at every start, which adds a third to a short command. No stage uses TLS.
  const offline = { ...process.env, NODE_EXTRA_CA_CERTS: undefined };
  const options = { cwd: root, env: { ...offline, ...env }, stdio: ['ignore', output, output] };
  const status = await new Promise((resolve) => spawn(process.execPath, args, options).on('close', resolve));
  if (!isLive) {
    closeSync(output);
    const heading = `\n== ${name} (${Math.round((Date.now() - startedAt) / 1000)} s)\n`;
    terminalIsFree = terminalIsFree.then(() => process.stdout.write(heading + readFileSync(logPath, 'utf8')));
  }
  return status === 0;
}

function record(name, passed, failed) {
  totals.passed += passed;
  totals.failed += failed;
  if (failed > 0) notes.push(`FAILED: ${name}`);
}

/** Runs an npm script on what is already built. */
async function check(name, script) {
  const args = [process.env.npm_execpath, 'run', '--silent', script];
  const succeeded = await stage(name, args, { env: { CUTOFF_BUILT: '1' } });
  record(name, 0, succeeded ? 0 : 1);
  return succeeded;
}

/** Runs a script that runs mocha, whose reporter writes its counts to a file. A suite without tests fails. */
async function suite(name, args, { isLive = false } = {}) {
  const counts = join(scratch, `${name}.json`);
  const succeeded = await stage(name, args, { env: { CUTOFF_TEST_COUNTS: counts }, isLive });
  const { passes = 0, failures = 0 } = existsSync(counts) ? JSON.parse(readFileSync(counts, 'utf8')) : {};
  record(name, passes, succeeded && passes > 0 ? failures : Math.max(1, failures));
}

function skip(name, reason) {
  if (process.env.CUTOFF_REQUIRE_EDITOR === '1') totals.failed++;
  notes.push(`SKIPPED: ${name}, because ${reason}.`);
}

async function checkers() {
  await check('Type checker', 'typecheck');
  await check('Linter', 'lint');
}

async function editorSuites() {
  const missing = [!findCodeServer() && 'code-server', !findChromium() && 'Chromium'].filter(Boolean);
  if (missing.length === 0) {
    const [isPackaged] = await Promise.all([
      check('Package', 'package'),
      suite('Extension host tests', [HOST_SUITE, join(root, 'test', 'editor', 'browser-as-electron.js')]),
    ]);
    const flags = ['--timeout', '120000', '--file', 'test/editor/hooks.ts'];
    if (isPackaged) await suite('Browser tests', [MOCHA, ...flags, 'test/editor/*.test.ts']);
    return;
  }
  const reason = `${missing.join(' and ')} ${missing.length > 1 ? 'are' : 'is'} not installed (see docs/contributing/development.md)`;
  skip('the editor tests in a browser', reason);
  const desktop =
    hasDisplay() &&
    (await require('@vscode/test-electron')
      .downloadAndUnzipVSCode()
      .catch(() => undefined));
  if (desktop) await suite('Extension host tests', [HOST_SUITE, desktop]);
  else
    skip(
      'the editor tests in the extension host',
      `${reason}, and desktop VS Code ${hasDisplay() ? 'could not be downloaded' : 'has no display here'}`,
    );
}

async function test() {
  if (!process.env.npm_execpath) throw new Error('Run this script with `npm test`.');
  setUp();
  terminalIsFree = suite('Unit tests', [MOCHA, '--ignore', 'test/editor/**', 'test/**/*.test.ts'], { isLive: true });
  await Promise.all([checkers(), editorSuites()]);
  await terminalIsFree;
  console.log(['', ...notes, `${totals.passed} passed, ${totals.failed} failed`].join('\n'));
  process.exitCode = totals.failed === 0 ? 0 : 1;
}

test();
