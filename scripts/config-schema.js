// Writes the JSON Schema from which the editor completes cutoff.json. It derives from the table of options.
const { mkdirSync, writeFileSync } = require('node:fs');
const { join } = require('node:path');
const { require: requireTypeScript } = require('tsx/cjs/api');
const { root } = require('./setup');

function writeConfigSchema() {
  const { configJsonSchema } = requireTypeScript('../src/config/schema.ts', __filename);
  mkdirSync(join(root, 'dist'), { recursive: true });
  writeFileSync(join(root, 'dist', 'cutoff.schema.json'), JSON.stringify(configJsonSchema(), null, 2));
}

module.exports = { writeConfigSchema };
