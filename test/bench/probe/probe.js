// An extension that shares Cutoff's extension host and reports on it, so that Cutoff needs no hooks.
// It listens on a loopback port, which it writes to the file in the setting `cutoffProbe.portFile`.
const { writeFileSync } = require('node:fs');
const { createServer } = require('node:http');
const { join } = require('node:path');
const vscode = require('vscode');

const TICK_MS = 4;

function activate(context) {
  const cutoff = () => vscode.extensions.getExtension('cutoff.cutoff-eval');
  const cameFirst = !cutoff().isActive;
  let activationMs = 0;
  timeActivation(join(cutoff().extensionPath, cutoff().packageJSON.main), (ms) => (activationMs += ms));

  const workers = { started: 0, running: 0 };
  process.on('worker', (worker) => {
    workers.started++;
    workers.running++;
    worker.once('exit', () => workers.running--);
  });

  // The gap between two ticks is an upper limit on how long the thread was blocked between them.
  let [lastTick, longestGapMs] = [performance.now(), 0];
  const timer = setInterval(() => {
    const now = performance.now();
    longestGapMs = Math.max(longestGapMs, now - lastTick);
    lastTick = now;
  }, TICK_MS);

  const actions = {
    state() {},
    evaluate(path) {
      [lastTick, longestGapMs] = [performance.now(), 0];
      return vscode.commands.executeCommand('cutoff.evaluate', vscode.Uri.file(path));
    },
    command: (id) => vscode.commands.executeCommand(id),
  };
  const server = createServer(async (request, response) => {
    const [action, argument] = request.url.slice(1).split('/').map(decodeURIComponent);
    await actions[action]?.(argument);
    const bytes = process.memoryUsage.rss();
    response.end(
      JSON.stringify({ cameFirst, isActive: cutoff().isActive, activationMs, workers, longestGapMs, bytes }),
    );
  });
  const portFile = vscode.workspace.getConfiguration('cutoffProbe').get('portFile');
  server.listen(0, '127.0.0.1', () => writeFileSync(portFile, String(server.address().port)));
  context.subscriptions.push({ dispose: () => clearInterval(timer) }, { dispose: () => server.close() });
}

/** Reports the time to load an extension's code, and then the time of its `activate`. */
function timeActivation(main, report) {
  const timed = (work) => {
    const start = performance.now();
    const result = work();
    report(performance.now() - start);
    return result;
  };
  const load = require.extensions['.js'];
  require.extensions['.js'] = (loaded, path) => {
    if (path !== main) return load(loaded, path);
    timed(() => load(loaded, path));
    const { exports } = loaded;
    loaded.exports = { ...exports, activate: (context) => timed(() => exports.activate(context)) };
  };
}

module.exports = { activate };
