// Finds the editors and the browser on this machine, and runs code-server.
const { spawn, spawnSync } = require('node:child_process');
const { existsSync, mkdirSync, realpathSync, symlinkSync, writeFileSync } = require('node:fs');
const { delimiter, dirname, join } = require('node:path');

function onPath(...names) {
  const endings = process.platform === 'win32' ? ['.cmd', '.exe'] : [''];
  const folders = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  return names
    .flatMap((name) => folders.flatMap((folder) => endings.map((ending) => join(folder, name + ending))))
    .find(existsSync);
}

function findDesktop() {
  return (
    onPath('code', 'code-insiders', 'codium') ??
    ['/Applications/Visual Studio Code.app/Contents/Resources/app/bin/code'].find(existsSync)
  );
}

/** Whether a window can open here. */
function hasDisplay() {
  return (
    process.platform !== 'linux' ||
    Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY || process.env.WSL_DISTRO_NAME)
  );
}

function findChromium() {
  const installed = [
    '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
    'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
  ];
  // The headless shell comes first, because it needs less CPU time than the whole browser.
  const names = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome'];
  return process.env.CUTOFF_CHROMIUM ?? onPath(...names) ?? installed.find(existsSync);
}

/** The command that starts code-server, as a list of words. On Windows it would be a batch file, which is not used. */
function findCodeServer() {
  if (process.platform === 'win32') return undefined;
  const found = process.env.CUTOFF_CODE_SERVER ?? onPath('code-server');
  if (!found || !existsSync(found)) return undefined;
  // conda-forge's launcher mangles its arguments, so its entry point is called with the Node beside it.
  const bin = dirname(realpathSync(found));
  const entry = join(bin, '..', 'share', 'code-server', 'out', 'node', 'entry.js');
  return existsSync(entry) ? [join(bin, 'node'), entry] : [found];
}

/** The flag that leaves code-server only these of its built-in extensions, or no flag if they cannot be found. */
function onlyBuiltIn(names, home) {
  const program = realpathSync(findCodeServer().at(-1));
  const all = ['..', '../..'].map((up) => join(dirname(program), up, 'lib', 'vscode', 'extensions')).find(existsSync);
  if (!all) return [];
  const kept = join(home, 'built-in');
  mkdirSync(kept);
  for (const name of names) symlinkSync(join(all, name), join(kept, name));
  return ['--builtin-extensions-dir', kept];
}

const QUIET_WINDOW = {
  'workbench.startupEditor': 'none',
  'chat.disableAIFeatures': true,
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.tips.enabled': false,
  'editor.minimap.enabled': false,
  'git.openRepositoryInParentFolders': 'never',
};

/**
 * Starts code-server on a loopback port, with all of its state in `home`. Resolves to its URL and a function that ends it.
 * Without a password anyone on this machine can use it, which suits only a throwaway test server.
 */
async function startCodeServer({ home, vsix, password, settings = {}, trusted = true, builtIn = undefined }) {
  const [command, ...entry] = findCodeServer();
  mkdirSync(join(home, 'user', 'User'), { recursive: true });
  writeFileSync(join(home, 'user', 'User', 'settings.json'), JSON.stringify({ ...QUIET_WINDOW, ...settings }));
  const args = [
    ...entry,
    '--config',
    join(home, 'config.yaml'),
    '--user-data-dir',
    join(home, 'user'),
    '--extensions-dir',
    join(home, 'extensions'),
    ...(builtIn ? onlyBuiltIn(builtIn, home) : []),
  ];
  const env = { ...process.env, EXTENSIONS_GALLERY: '{}', PASSWORD: password, VSCODE_IPC_HOOK_CLI: undefined };
  if (vsix) {
    const { status, stdout, stderr } = spawnSync(command, [...args, '--install-extension', vsix, '--force'], {
      env,
      encoding: 'utf8',
    });
    if (status !== 0) throw new Error(`code-server could not install the extension:\n${stdout}${stderr}`);
  }

  const flags = [
    '--bind-addr',
    '127.0.0.1:0',
    '--auth',
    password ? 'password' : 'none',
    '--disable-telemetry',
    '--disable-update-check',
  ];
  const server = spawn(command, [...args, ...flags, ...(trusted ? ['--disable-workspace-trust'] : [])], {
    env,
    detached: true,
  });
  const exit = () => process.exit(1);
  const stop = () => {
    process.off('exit', stop).off('SIGINT', exit).off('SIGTERM', exit);
    try {
      // It is the leader of its own process group, which holds the extension hosts too.
      process.kill(-server.pid, 'SIGKILL');
    } catch {
      server.kill();
    }
  };
  process.on('exit', stop).on('SIGINT', exit).on('SIGTERM', exit);

  let output = '';
  const url = await new Promise((resolve, reject) => {
    const read = (chunk) => {
      output = (output + chunk).slice(-4000);
      const found = /listening on (http:\/\/\S+)/.exec(output);
      if (found) resolve(found[1]);
    };
    server.stdout.on('data', read);
    server.stderr.on('data', read);
    server.on('error', reject);
    server.on('exit', () => reject(new Error(`code-server did not start:\n${output}`)));
  });
  return { url, stop };
}

module.exports = { findChromium, findCodeServer, findDesktop, hasDisplay, startCodeServer };
