// Writes the .vsix at the project's root.
const { join } = require('node:path');
const { name, version } = require('../package.json');
const { root, node, setUp } = require('./setup');

const vsix = join(root, `${name}-${version}.vsix`);

/** Packages what is in dist/. The extension's page cannot resolve the README's relative links, so it has its own text. */
function pack() {
  const flags = [
    '--no-dependencies',
    '--allow-missing-repository',
    '--readme-path',
    'media/extension-page.md',
    '--out',
    vsix,
  ];
  return node([require.resolve('@vscode/vsce/vsce'), 'package', ...flags]);
}

if (require.main === module) {
  setUp();
  process.exitCode = pack() ? 0 : 1;
}

module.exports = { pack, vsix };
