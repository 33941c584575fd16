import assert from 'node:assert/strict';
import { readFileSync, statSync } from 'node:fs';
import { unzipSync } from 'fflate';
import { vsix } from '../../scripts/package';

describe('the package', () => {
  let files, manifest;
  const contentOf = (path) => Buffer.from(files[`extension/${path}`]);
  before(() => {
    files = unzipSync(readFileSync(vsix));
    manifest = JSON.parse(contentOf('package.json').toString());
  });

  it('is under 1 MB and holds only what runs, and the licences of what it bundles', () => {
    assert.ok(statSync(vsix).size < 1e6);
    assert.deepEqual(
      Object.keys(files).filter((name) => /\/(src|test|scripts|node_modules|docs)\/|\.map$|cli\.js/.test(name)),
      [],
    );
    assert.match(
      contentOf('dist/THIRD-PARTY-NOTICES.txt').toString(),
      /chart\.js [^]*Permission is hereby granted[^]*preact /,
    );
  });

  it('holds its icon, a PNG at least 128 pixels wide', () => {
    const icon = contentOf(manifest.icon);
    assert.equal(icon.toString('latin1', 1, 4), 'PNG');
    assert.ok(icon.readUInt32BE(16) >= 128);
  });

  it('has a page without relative links or images, which the editor could not resolve', () => {
    const page = contentOf(
      Object.keys(files)
        .find((name) => /readme/i.test(name) && name.split('/').length === 2)
        .slice('extension/'.length),
    ).toString();
    assert.match(page, /Evaluate predictions/);
    assert.doesNotMatch(page, /\]\(/);
  });

  it('describes every setting', () => {
    const { properties } = manifest.contributes.configuration;
    assert.ok(Object.keys(properties).length > 0);
    for (const name in properties)
      assert.ok(properties[name].description || properties[name].markdownDescription, name);
  });
});
