// The engine loads the reader of cutoff.json with `import()`, which the CommonJS hook alone does not resolve.
before(() => import('tsx/esm'));
