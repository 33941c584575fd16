#!/usr/bin/env node
// Stands in for the VS Code executable under @vscode/test-electron: it runs the same tests in code-server's extension
// host, and exits with their status.
const { mkdtempSync, rmSync } = require('node:fs');
const { tmpdir } = require('node:os');
const { join } = require('node:path');
const { startCodeServer } = require('../../scripts/editors');
const { launchBrowser } = require('./browser');

const args = process.argv.slice(2);
const CHATTER = /connection token|Creating a socket|builtin extensions|reconnection-grace|Service Worker/;
const TIME_LIMIT_MS = 240_000;

async function run() {
  const home = mkdtempSync(join(tmpdir(), 'cutoff-host-'));
  const server = await startCodeServer({ home });
  const browser = await launchBrowser();
  const page = await browser.newPage();
  const payload = ['extensionDevelopmentPath', 'extensionTestsPath'].map((name) => {
    const path = args.find((arg) => arg.startsWith(`--${name}=`)).slice(name.length + 3);
    return [name, `vscode-remote://${new URL(server.url).host}${path}`];
  });
  const { promise, finish } = exitCode();
  await page.exposeFunction('codeAutomationLog', (_level, parts) => CHATTER.test(parts[0]) || console.log(...parts));
  await page.exposeFunction('codeAutomationExit', finish);
  await page.goto(
    `${server.url}?folder=${encodeURIComponent(args[0])}&payload=${encodeURIComponent(JSON.stringify(payload))}`,
  );
  const code = await promise;
  await browser.close();
  server.stop();
  rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  process.exit(code);
}

function exitCode() {
  let finish;
  const promise = new Promise((resolve) => (finish = resolve));
  setTimeout(() => finish(2), TIME_LIMIT_MS);
  return { promise, finish };
}

run();
