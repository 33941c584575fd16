import type { ReadOptions } from '../../shared/options';
import type { PreviewColumn } from '../../shared/view';
import type { Option } from './choice';

// One list offers columns as scores and as predicted labels, so an option's value says which: `score:NAME`.

/** Scores come first. A column of a few numbers, such as ratings, may be either. */
export function modelOptions(columns: readonly PreviewColumn[]): Option[] {
  const scores = columns.filter(({ kind }) => kind === 'scores' || kind === 'either');
  const others = columns.filter(({ kind }) => kind !== 'scores');
  return [
    ...scores.map(({ name }) => ({ value: `score:${name}`, text: name })),
    ...others.flatMap(({ name, kind, values }) => {
      const asLabels = { value: `predicted:${name}`, text: `${name} (predicted labels)` };
      const mayBeScores = kind === 'labels' && values.length > 2 && values.every((value) => /^-?\d/.test(value));
      return mayBeScores ? [asLabels, { value: `score:${name}`, text: `${name} (score)` }] : [asLabels];
    }),
  ];
}

export function chosenModel({ score, predicted }: ReadOptions): Option | undefined {
  if (score?.length) return { value: `score:${score[0]}`, text: score[0] };
  return predicted?.length ? { value: `predicted:${predicted[0]}`, text: predicted[0] } : undefined;
}

/** The empty list overrides what `cutoff.json` says for the other kind. */
export function modelReadOptions(value: string | undefined): ReadOptions {
  if (value === undefined) return { score: undefined, predicted: undefined };
  const name = value.slice(value.indexOf(':') + 1);
  return value.startsWith('score:') ? { score: [name], predicted: [] } : { score: [], predicted: [name] };
}
