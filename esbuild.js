// Compiles src/wasm, then bundles the extension, its worker, their helper threads, the command line, the panel and the report's page into dist/.
// With --watch, bundles again on each save.
const esbuild = require('esbuild');
const { writeConfigSchema } = require('./scripts/config-schema');
const { writeNotices } = require('./scripts/notices');
const { compileWasm } = require('./scripts/wasm');

const watch = process.argv.includes('--watch');
const common = { absWorkingDir: __dirname, bundle: true, outdir: 'dist', minify: !watch, sourcemap: watch };
const node = {
  ...common,
  platform: 'node',
  target: 'node20',
  // The CommonJS build of jsonc-parser loads its parts in a way that a bundler cannot follow.
  mainFields: ['module', 'main'],
  // Every bundle is CommonJS, and `require` loads it without starting Node's loader of ES modules.
  supported: { 'dynamic-import': false },
};

/** Large libraries that few runs need. Each is a bundle of its own, so that no thread parses it until it is imported. */
const LIBRARIES = {
  hyparquet: 'lib/parquet',
  'hyparquet-compressors': 'lib/compressors',
  'hyparquet-writer': 'lib/parquet-writer',
  yauzl: 'lib/zip',
  picomatch: 'lib/glob',
  yaml: 'lib/yaml',
  'fast-xml-parser': 'lib/xml',
  '@uwdata/flechette': 'lib/arrow',
  lz4js: 'lib/lz4',
  'proper-lockfile': 'lib/lock',
  'image-size/fromFile': 'lib/image-size',
};
/** Most of the extension is a bundle of its own too, so that activation does not parse it, and so is the MCP server. */
const BUNDLES = { ...LIBRARIES, './app': 'app', '../agent/mcp': 'mcp' };
const bundlesApart = {
  name: 'bundles-apart',
  setup: (build) =>
    build.onResolve({ filter: /^([a-z@]|\.\/app$|\.\.\/agent\/mcp$)/ }, ({ path }) =>
      Object.hasOwn(BUNDLES, path) ? { path: `./${BUNDLES[path]}.js`, external: true } : undefined,
    ),
};

const builds = [
  { ...node, entryPoints: Object.entries(LIBRARIES).map(([name, out]) => ({ in: name, out })) },
  {
    ...node,
    entryPoints: {
      extension: 'src/host/extension.ts',
      app: 'src/host/app.ts',
      worker: 'src/live/worker/main.ts',
      helper: 'src/read/threads/helper.ts',
      cli: 'src/cli/start.ts',
      commands: 'src/cli/main.ts',
      library: 'src/library/index.ts',
      python: 'src/python/main.ts',
      mcp: 'src/agent/mcp.ts',
    },
    external: ['vscode'],
    plugins: [bundlesApart],
  },
  {
    ...common,
    entryPoints: [
      { in: 'src/webview/main.tsx', out: 'panel' },
      ...['panel', 'report'].map((name) => ({ in: `media/styles/${name}.css`, out: name })),
    ],
    target: 'es2022',
  },
];

async function build() {
  await compileWasm();
  // The compiled WebAssembly holds parts of its compiler's standard library.
  const inputs = ['node_modules/assemblyscript'];
  for (const options of builds) {
    if (watch) await (await esbuild.context({ ...options, logLevel: 'info' })).watch();
    else inputs.push(...Object.keys((await esbuild.build({ ...options, metafile: true })).metafile.inputs));
  }
  writeConfigSchema();
  if (!watch) writeNotices(inputs);
}

build().catch((error) => {
  console.error(error.message);
  process.exit(1);
});
