import type { Cell } from '../../cells/cell';
import { isList, isRecord } from '../../cells/json';
import { readNumber } from '../../cells/number';
import { cellText } from '../../cells/text';
import { LIMITS } from '../../limits';

// The log of a multiple-choice task in lm-evaluation-harness. It has a log-likelihood for each choice, but no prediction.

export const HARNESS_COLUMNS = { truth: 'true_choice', predicted: 'predicted_choice' } as const;

export function isHarnessRecord(record: unknown): boolean {
  return isRecord(record) && 'doc_id' in record && 'target' in record && likelihoodsOf(record) !== undefined;
}

/** The index of the true choice and of the likeliest one, which is what the harness's `acc` compares. */
export function harnessChoices(record: Record<string, unknown>): [truth: Cell, predicted: Cell] {
  const likelihoods = likelihoodsOf(record);
  if (!likelihoods) return [undefined, undefined];
  const predicted = likelihoods.indexOf(Math.max(...likelihoods));
  // The target is the choice's index in some tasks and its text in others. Where it could be either, `acc` tells.
  const target = cellText(record.target).trim();
  const readings = [/^\d+$/.test(target) ? Number(target) : -1, choicesOf(record).indexOf(target)].filter(
    (index) => index >= 0 && index < likelihoods.length,
  );
  const acc = readNumber(record.acc);
  return [readings.find((index) => Number.isNaN(acc) || Number(index === predicted) === acc), predicted];
}

/** Each choice has a pair: its log-likelihood, and whether it is the greedy answer. */
function likelihoodsOf({ filtered_resps: responses }: Record<string, unknown>): number[] | undefined {
  if (!isList(responses) || responses.length < 2 || responses.length > LIMITS.classes) return undefined;
  const likelihoods = responses.map((pair) => (isList(pair) && pair.length === 2 ? readNumber(pair[0]) : NaN));
  return likelihoods.includes(NaN) ? undefined : likelihoods;
}

/** Each request is a context and a choice: a pair in older logs, and an object in newer ones. */
function choicesOf({ arguments: requests }: Record<string, unknown>): string[] {
  const all = isRecord(requests) ? Object.values(requests) : isList(requests) ? requests : [];
  return all.map((request) => cellText(isRecord(request) ? request.arg_1 : isList(request) ? request[1] : '').trim());
}
