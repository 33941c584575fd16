import assert from 'node:assert/strict';
import { parseLiteral } from '../../src/read/cells/nested';

describe("Python's lists of texts", () => {
  const lists = [['cat'], [''], ['cat', ''], ['', '', 'owl'], ['a, b', ', ', ']'], ['say "no"', '[1]']];
  for (const list of lists) {
    const printed = `[${list.map((text) => `'${text}'`).join(', ')}]`;
    it(`reads ${printed}`, () => assert.deepEqual(parseLiteral(printed), list));
  }

  it('reads texts with an apostrophe, in both of the ways that Python writes them', () =>
    assert.deepEqual(parseLiteral(String.raw`["it's", 'a \'b\' "c"']`), ["it's", `a 'b' "c"`]));
});
