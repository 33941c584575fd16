import assert from 'node:assert/strict';
import { evaluate } from '../../src/engine/evaluate';

/** The evaluation of a file, which must succeed. */
export async function evaluationOf(path, choices = {}, decision = {}) {
  const attempt = await evaluate({ path, choices, decision });
  assert.ok(attempt.evaluation, attempt.failure?.message);
  return attempt.evaluation;
}

export async function resultOf(path, choices = {}, decision = {}) {
  return (await evaluationOf(path, choices, decision)).result(decision);
}

/** The problem with which a file is refused. */
export async function failureOf(path, choices = {}, memoryLimit = undefined) {
  const attempt = await evaluate({ path, choices, decision: {}, memoryLimit });
  assert.ok(attempt.failure, 'The file was evaluated');
  return attempt.failure;
}

export function assertNear(actual, expected, tolerance = 1e-12) {
  if (actual === null || expected === null) return assert.equal(actual, expected);
  assert.ok(Math.abs(actual - expected) <= tolerance * Math.max(1, Math.abs(expected)), `${actual} is not ${expected}`);
}
