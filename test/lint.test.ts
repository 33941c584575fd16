import { ESLint } from 'eslint';
import assert from 'node:assert/strict';
import ts from 'typescript-eslint';
import { ROOT } from './support/files';

describe('the linter', () => {
  const eslint = new ESLint({ cwd: ROOT, overrideConfig: ts.configs.disableTypeChecked });
  const rulesBroken = async (filePath, code) =>
    (await eslint.lintText(code, { filePath }))[0].messages.map(({ ruleId }) => ruleId);

  for (const [filePath, code, rule] of [
    ['src/cli/a.ts', "export { loadFile } from '../engine/load';", 'cutoff/layers'],
    ['src/cli/a.ts', "export const late = import('../tasks/registry');", 'cutoff/layers'],
    ['src/host/a.ts', "export type { Dataset } from '../dataset/dataset';", 'cutoff/layers'],
    ['src/live/worker/a.ts', "export { loadFile } from '../../engine/load';", 'cutoff/layers'],
    ['src/engine/a.ts', "export { binaryPair } from '../tasks/binary/paired-test';", 'cutoff/layers'],
    ['src/engine/a.ts', "export const is = (task: string) => task === 'binary';", 'no-restricted-syntax'],
    ['src/webview/a.ts', "export const is = (model: object) => 'macro' in model;", 'no-restricted-syntax'],
    ['src/cli/a.ts', "export { evaluate } from '../engine/api';", undefined],
    ['src/tasks/binary/a.ts', "export const is = (task: string) => task === 'binary';", undefined],
  ]) {
    it(`${rule ? 'refuses' : 'allows'} in ${filePath}: ${code}`, async () => {
      assert.deepEqual(await rulesBroken(filePath, code), rule ? [rule] : []);
    });
  }
});
