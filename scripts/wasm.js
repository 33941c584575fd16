// Compiles src/wasm into a module of text that the bundles, the type checker and the tests can all import.
const { createHash } = require('node:crypto');
const { existsSync, readdirSync, readFileSync, writeFileSync } = require('node:fs');
const { join } = require('node:path');
const { root } = require('./setup');

const SOURCES = join(root, 'src', 'wasm');
const OUTPUT = join(root, 'src', 'read', 'formats', 'fast-path', 'compiled.ts');
/** Warning 112 is about passing vectors to JavaScript, which no export does. */
const OPTIONS = [
  ...'-O3 --runtime stub --enable simd --noAssert --use abort= --disableWarning 112'.split(' '),
  // In pages of 64 KB, enough for the areas of src/wasm/layout.ts.
  ...['--initialMemory', '146'],
];

/** Does nothing if neither the sources, the options nor the compiler changed. */
async function compileWasm() {
  const hash = createHash('sha1').update(OPTIONS.join() + require('assemblyscript/package.json').version);
  for (const name of readdirSync(SOURCES).sort()) hash.update(readFileSync(join(SOURCES, name)));
  const heading = `// Built from src/wasm (${hash.digest('hex')}). Do not edit.\n`;
  if (existsSync(OUTPUT) && readFileSync(OUTPUT, 'utf8').startsWith(heading)) return;

  const { main } = await import('assemblyscript/asc');
  const writeFile = (_, bytes) =>
    writeFileSync(OUTPUT, `${heading}export const COMPILED = '${Buffer.from(bytes).toString('base64')}';\n`);
  const args = ['index.ts', '--baseDir', SOURCES, '--outFile', 'scan.wasm', ...OPTIONS];
  const { error } = await main(args, { stderr: process.stderr, writeFile });
  if (error) throw error;
}

module.exports = { compileWasm };
