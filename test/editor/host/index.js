// The entry point that the extension host calls.
const { readdirSync } = require('node:fs');
const { join } = require('node:path');
const { Mocha } = require('mocha');

exports.run = async () => {
  const mocha = new Mocha({ timeout: 90_000, slow: 5000, reporter: require('../../support/reporter') });
  for (const name of readdirSync(__dirname).filter((file) => file.endsWith('.test.js')))
    mocha.addFile(join(__dirname, name));
  const failures = await new Promise((resolve) => mocha.run(resolve));
  if (failures > 0) throw new Error(`${failures} tests failed in the extension host`);
};
