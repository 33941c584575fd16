// `npm run test:windows`: runs Windows' own Node under Wine. Wine only imitates Windows, but it has the same file sharing.
// Any arguments are one more script for that Node, with its own arguments.
const { spawnSync } = require('node:child_process');
const { closeSync, mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } = require('node:fs');
const { tmpdir } = require('node:os');
const { join, resolve } = require('node:path');

const node = process.env.CUTOFF_WINDOWS_NODE;
if (!node)
  throw new Error("Set CUTOFF_WINDOWS_NODE to the path of Windows' node.exe; see docs/contributing/development.md.");

const scratch = mkdtempSync(join(tmpdir(), 'cutoff-wine-'));
const env = {
  ...process.env,
  WINEPREFIX: join(scratch, 'prefix'),
  WINEDEBUG: '-all',
  WINEDLLOVERRIDES: 'mscoree,mshtml=;winemenubuilder.exe=d',
};
const onWindows = (path) => `Z:${resolve(path).replaceAll('/', '\\')}`;

/**
 * Node under Wine needs real files for its standard streams. `setarch -R` turns off random addresses for Wine and its
 * children. Otherwise Linux sometimes puts the heap at an address that Wine needs, and that process fails to start.
 */
function wine(...args) {
  const [input, output] = [join(scratch, 'input'), join(scratch, 'output')];
  writeFileSync(input, '');
  const streams = [openSync(input, 'r'), openSync(output, 'w')];
  const options = { env, stdio: [...streams, streams[1]], timeout: 900_000 };
  const { status } = spawnSync('setarch', ['-R', 'wine', ...args], options);
  streams.forEach(closeSync);
  process.stdout.write(readFileSync(output));
  return status === 0;
}

try {
  const more = process.argv.slice(2).map(onWindows);
  const passed =
    wine('winecfg', '-v', 'win10') &&
    wine(node, onWindows(join(__dirname, 'checks.js'))) &&
    (more.length === 0 || wine(node, ...more));
  process.exitCode = passed ? 0 : 1;
} finally {
  spawnSync('wineserver', ['--wait'], { env, timeout: 20_000 });
  rmSync(scratch, { recursive: true, force: true });
}
