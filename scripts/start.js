// Opens an editor with the extension on an example, or prints the example's evaluation where no editor can be had.
const { spawnSync } = require('node:child_process');
const { randomBytes } = require('node:crypto');
const { cpSync } = require('node:fs');
const { join } = require('node:path');
const { findCodeServer, findDesktop, hasDisplay, startCodeServer } = require('./editors');
const { pack, vsix } = require('./package');
const { root, node, setUp } = require('./setup');

// A copy, so that trying things out changes nothing in the checkout.
const folder = join(root, '.cache', 'examples');
const example = join(folder, 'spam.csv');
const NEXT = 'Right-click spam.csv and choose "Evaluate predictions".';

function inDesktop(command, ...flags) {
  const args = [`--extensionDevelopmentPath=${root}`, '--new-window', ...flags, folder, example];
  // On Windows the command is a batch file, which only a shell runs.
  const { status } = /\.cmd$/.test(command)
    ? spawnSync([command, ...args].map((word) => `"${word}"`).join(' '), { shell: true, stdio: 'inherit' })
    : spawnSync(command, args, { stdio: 'inherit' });
  if (status === 0) console.log(`VS Code is opening. ${NEXT}`);
  return status === 0;
}

async function inCodeServer() {
  if (!findCodeServer() || !pack()) return false;
  const password = randomBytes(9).toString('base64url');
  const { url } = await startCodeServer({ home: join(root, '.cache', 'code-server'), vsix, password });
  console.log(
    `\nOpen ${url}?folder=${encodeURIComponent(folder)}\nThe password is ${password}\n${NEXT} Press Ctrl+C here to stop.`,
  );
  return true;
}

async function inDownload() {
  const { downloadAndUnzipVSCode, resolveCliArgsFromVSCodeExecutablePath } = require('@vscode/test-electron');
  return inDesktop(...resolveCliArgsFromVSCodeExecutablePath(await downloadAndUnzipVSCode()));
}

async function start() {
  setUp();
  cpSync(join(root, 'media', 'examples'), folder, { recursive: true });
  const desktop = hasDisplay() && findDesktop();
  for (const open of [
    async () => desktop && inDesktop(desktop),
    inCodeServer,
    async () => hasDisplay() && inDownload(),
  ]) {
    if (await open().catch((error) => console.error(error.message))) return;
  }
  console.log('No editor can be opened here, so this is the example on the command line.\n');
  const evaluated = node(['dist/cli.js', 'evaluate', join('media', 'examples', 'spam.csv')]);
  console.log(
    '\nFor the panel, install VS Code (https://code.visualstudio.com) or code-server, and run npm start again.',
  );
  process.exitCode = evaluated ? 0 : 1;
}

start();
