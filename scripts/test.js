// Runs the linter, the type checker and every test that this machine can run.
// With CUTOFF_REQUIRE_EDITOR=1, editor tests that cannot run count as a failure.
const { exec } = require('node:child_process');
const { existsSync, mkdtempSync, readFileSync, rmSync } = require('node:fs');
const { tmpdir } = require('node:os');
const { join } = require('node:path');
const { findChromium, findCodeServer, hasDisplay } = require('./editors');
const { pack } = require('./package');
const { root, node, setUp } = require('./setup');

const scratch = mkdtempSync(join(tmpdir(), 'cutoff-test-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));
const totals = { passed: 0, failed: 0 };
const notes = [];

function check(name, run) {
  console.log(`\n== ${name}`);
  if (run()) return true;
  totals.failed++;
  notes.push(`FAILED: ${name}`);
  return false;
}

/** Starts an npm script, and resolves to a function that prints its output and says whether it succeeded. */
function inBackground(script) {
  return new Promise((resolve) =>
    exec(`npm run --silent ${script}`, { cwd: root, maxBuffer: 2 ** 26 }, (error, stdout, stderr) =>
      resolve(() => {
        process.stdout.write(stdout + stderr);
        return !error;
      }),
    ),
  );
}

/** `run` gets the path to which its mocha run writes its counts. */
async function suite(name, run) {
  console.log(`\n== ${name}`);
  const path = join(scratch, `${name}.json`);
  const succeeded = await run(path);
  const { passes = 0, failures = 0 } = existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : {};
  const failed = succeeded && passes > 0 ? failures : Math.max(1, failures);
  totals.passed += passes;
  totals.failed += failed;
  if (failed > 0) notes.push(`FAILED: ${name}`);
}

function skip(name, reason) {
  if (process.env.CUTOFF_REQUIRE_EDITOR === '1') totals.failed++;
  notes.push(`SKIPPED: ${name}, because ${reason}.`);
}

function mocha(...args) {
  return (counts) => node([require.resolve('mocha/bin/mocha.js'), ...args], { CUTOFF_TEST_COUNTS: counts });
}

async function editorSuites() {
  const missing = [!findCodeServer() && 'code-server', !findChromium() && 'Chromium'].filter(Boolean);
  const { runHostSuite } = require('../test/editor/run-host-suite');
  if (missing.length === 0) {
    await suite('Extension host tests', (counts) =>
      runHostSuite(join(root, 'test', 'editor', 'browser-as-electron.js'), counts),
    );
    if (check('Package', pack))
      await suite(
        'Browser tests',
        mocha('--timeout', '60000', '--file', 'test/editor/hooks.ts', 'test/editor/*.test.ts'),
      );
    return;
  }
  const reason = `${missing.join(' and ')} ${missing.length > 1 ? 'are' : 'is'} not installed (see docs/contributing/development.md)`;
  skip('the editor tests in a browser', reason);
  const desktop =
    hasDisplay() &&
    (await require('@vscode/test-electron')
      .downloadAndUnzipVSCode()
      .catch(() => undefined));
  if (desktop) await suite('Extension host tests', (counts) => runHostSuite(desktop, counts));
  else
    skip(
      'the editor tests in the extension host',
      `${reason}, and desktop VS Code ${hasDisplay() ? 'could not be downloaded' : 'has no display here'}`,
    );
}

async function test() {
  setUp();
  const [linted, typed] = ['lint', 'typecheck'].map(inBackground);
  await suite('Unit tests', mocha('--ignore', 'test/editor/**', 'test/**/*.test.ts'));
  check('Linter', await linted);
  check('Type checker', await typed);
  await editorSuites();
  console.log(['', ...notes, `${totals.passed} passed, ${totals.failed} failed`].join('\n'));
  process.exitCode = totals.failed === 0 ? 0 : 1;
}

test();
