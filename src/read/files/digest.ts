/** A short text that is equal for equal contents. */
export function digestOf(...contents: readonly (string | NodeJS.ArrayBufferView)[]): string {
  // An import would load the module at every start, and most runs do not need it.
  const hash = process.getBuiltinModule('node:crypto').createHash('sha1');
  for (const content of contents) hash.update(content);
  return hash.digest('base64');
}
