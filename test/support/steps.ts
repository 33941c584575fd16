/** Runs work that yields now and then without letting anything in between. */
export function runToEnd(steps) {
  for (let step = steps.next(); ; step = steps.next()) if (step.done) return step.value;
}
