const { setTimeout } = require('node:timers/promises');

/** Tries a check until it stops throwing, and throws its last error if that takes too long. */
async function eventually(check, limitMs = 30_000, pauseMs = 25) {
  const deadline = Date.now() + limitMs;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await setTimeout(pauseMs);
    }
  }
}

module.exports = { eventually };
