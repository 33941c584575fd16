import assert from 'node:assert/strict';
import { parseLiteral } from '../../src/read/cells/nested';

describe("Python's lists of texts", () => {
  const lists = [['cat'], [''], ['cat', ''], ['', '', 'owl'], ['a, b', ', ', ']'], ['say "no"', '[1]']];
  for (const list of lists) {
    const printed = `[${list.map((text) => `'${text}'`).join(', ')}]`;
    it(`reads ${printed}`, () => assert.deepEqual(parseLiteral(printed), list));
  }

  it('reads lists of JSON texts, with or without spaces', () => {
    for (const text of ['["a", "b c"]', '["a","b"]', '["",""]', '["", "it\'s",", "]', '["a\\"b", "c"]', '["one"]'])
      assert.deepEqual(parseLiteral(text), JSON.parse(text));
  });

  it('reads texts with an apostrophe, in both of the ways that Python writes them', () =>
    assert.deepEqual(parseLiteral(String.raw`["it's", 'a \'b\' "c"']`), ["it's", `a 'b' "c"`]));

  it("reads Python's escapes between either kind of quote", () => {
    const printed = String.raw`['a\nb' "it's\xa0\u200b" 'c\\n\U000e0001']`;
    assert.deepEqual(parseLiteral(printed), ['a\nb', "it's\u00a0\u200b", 'c\\n\u{e0001}']);
  });
});
