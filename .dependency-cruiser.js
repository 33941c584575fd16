// Fails on an import cycle anywhere in src/, also one that is closed only by imports of types.
module.exports = {
  forbidden: [{ name: 'no-cycle', severity: 'error', from: {}, to: { circular: true } }],
  options: { tsPreCompilationDeps: true, includeOnly: '^src/', tsConfig: { fileName: 'tsconfig.json' } },
};
