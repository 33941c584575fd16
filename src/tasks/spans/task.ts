import { InputError } from '../../shared/problem';
import { fieldsUnder } from '../items/rows';
import type { Task } from '../task';
import { findSpanColumns } from './columns';
import { refuseNumberedTags } from './numbered-tags';
import { readSpans } from './read';
import { sentencesOfTokens, tokenLevelWarnings } from './token-rows';

/** Entities or chunks in sentences, as tags or as offsets. */
export const spansTask: Task = {
  regroup: sentencesOfTokens,
  warnIfMissed: tokenLevelWarnings,

  detect(sampled, readOptions) {
    const columns = findSpanColumns(sampled, readOptions);
    if (!columns) {
      refuseNumberedTags(sampled, readOptions);
      return undefined;
    }
    if (readOptions.lowerIsPositive)
      throw new InputError('bad-option', 'The score of a span must be higher where the model is surer.', {
        fix: { kind: 'apply', title: 'Take higher scores as surer', readOptions: { lowerIsPositive: false } },
      });
    const { truth, predicted, tokens, text } = columns;
    const scores = predicted.flatMap((own) => own.scores ?? []);
    const read = [truth.field, ...predicted.map(({ field }) => field), ...scores];
    const all = [...sampled.all.predictionFields, ...sampled.all.truthFields];
    return {
      truthName: truth.field.name,
      truth: [truth.field],
      scores: [],
      scoresByClass: true,
      predicted: predicted.map(({ field }) => field),
      otherLabels: [...scores, ...(tokens.length > 1 && truth.layout === 'tags' ? tokens : [])],
      hiddenInLists: fieldsUnder(all, [...read, ...tokens, ...(text ? [text] : [])]),
      warnings: [],
      hasItems: true,
      read: (context) => readSpans(columns, context),
    };
  },
};
