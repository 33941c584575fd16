const { cpSync, mkdtempSync, realpathSync, rmSync } = require('node:fs');
const { tmpdir } = require('node:os');
const { join } = require('node:path');
const { runTests } = require('@vscode/test-electron');
const { root } = require('../../scripts/setup');

/** Runs the mocha suite in `host/` inside the extension host of an editor, on a copy of the examples. */
async function runHostSuite(vscodeExecutablePath, counts) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'cutoff-workspace-')));
  cpSync(join(root, 'media', 'examples'), folder, { recursive: true });
  try {
    await runTests({
      vscodeExecutablePath,
      extensionDevelopmentPath: root,
      extensionTestsPath: join(__dirname, 'host', 'index.js'),
      launchArgs: [folder],
      extensionTestsEnv: { CUTOFF_TEST_COUNTS: counts },
    });
    return true;
  } catch (error) {
    console.error(error.message);
    return false;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

module.exports = { runHostSuite };
