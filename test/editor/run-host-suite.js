// Runs the mocha suite in `host/` on a copy of the examples, in the extension host of the editor that the argument names.
const { cpSync, mkdtempSync, realpathSync, rmSync } = require('node:fs');
const { tmpdir } = require('node:os');
const { join } = require('node:path');
const { runTests } = require('@vscode/test-electron');
const { root } = require('../../scripts/setup');

async function runHostSuite(vscodeExecutablePath) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'cutoff-workspace-')));
  cpSync(join(root, 'media', 'examples'), folder, { recursive: true });
  try {
    await runTests({
      vscodeExecutablePath,
      extensionDevelopmentPath: root,
      extensionTestsPath: join(__dirname, 'host', 'index.js'),
      launchArgs: [folder],
    });
  } catch (error) {
    console.error(error.message);
    process.exitCode = 1;
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

runHostSuite(process.argv[2]);
