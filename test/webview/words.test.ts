import assert from 'node:assert/strict';
import { classNamesOf, sliderWords } from '../../src/webview/tasks/binary/words';

describe('the names of the two sides', () => {
  for (const [positive, negative, names] of [
    ['1', '0', ['positive', 'negative']],
    ['yes', 'no', ['positive', 'negative']],
    ['spam', 'ham', ['spam', 'ham']],
    ['0', '1', ['class 0', 'class 1']],
    // The rest of a sentiment file holds the neutral rows as well as the negative ones.
    ['positive', null, ['positive', 'the rest']],
  ] as const) {
    it(`are ${names.join(' and ')} for ${positive} against ${negative ?? 'several classes'}`, () => {
      const classNames = classNamesOf({ positive, negative });
      assert.deepEqual([classNames.positive, classNames.negative], names);
    });
  }

  it('are shortened beside the slider, where any other name stays as it is', () => {
    assert.deepEqual(
      ['positive', 'the rest', 'class 8', 'constructor'].map(
        (positive) => sliderWords({ positive, negative: 'x' }).sides[0].text,
      ),
      ['pos', 'rest', '8', 'constructor'],
    );
  });
});
