// Mocha's usual report, and its counts in the file that `npm test` adds up.
const { writeFileSync } = require('node:fs');
const { reporters } = require('mocha');

module.exports = class extends reporters.Spec {
  constructor(runner, options) {
    super(runner, options);
    const path = options.reporterOptions?.counts ?? process.env.CUTOFF_TEST_COUNTS;
    if (path) runner.once('end', () => writeFileSync(path, JSON.stringify(runner.stats)));
  }
};
