/** Runs yielding work to its end synchronously. */
export function runToEnd(steps) {
  for (let step = steps.next(); ; step = steps.next()) if (step.done) return step.value;
}
