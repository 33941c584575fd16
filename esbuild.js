// Bundles the extension, its worker, their helper threads, the command line, the panel and the report's page into dist/. With --watch, rebuilds on save.
const esbuild = require('esbuild');
const { writeNotices } = require('./scripts/notices');

const watch = process.argv.includes('--watch');
const common = { absWorkingDir: __dirname, bundle: true, outdir: 'dist', minify: !watch, sourcemap: watch };
const builds = [
  {
    ...common,
    entryPoints: {
      extension: 'src/host/extension.ts',
      worker: 'src/engine/worker.ts',
      helper: 'src/read/threads/helper.ts',
      cli: 'src/cli/main.ts',
    },
    platform: 'node',
    target: 'node20',
    // The CommonJS build of jsonc-parser loads its parts in a way that a bundler cannot follow.
    mainFields: ['module', 'main'],
    external: ['vscode'],
  },
  {
    ...common,
    entryPoints: { panel: 'src/webview/main.tsx', report: 'src/webview/report/main.tsx' },
    target: 'es2022',
  },
];

async function build() {
  const inputs = [];
  for (const options of builds) {
    if (watch) await (await esbuild.context({ ...options, logLevel: 'info' })).watch();
    else inputs.push(...Object.keys((await esbuild.build({ ...options, metafile: true })).metafile.inputs));
  }
  if (!watch) writeNotices(inputs);
}

build().catch((error) => {
  console.error(error.message);
  process.exit(1);
});
