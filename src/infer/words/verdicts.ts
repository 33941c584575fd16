/** Whole names, in lower case and with their words joined. */
export const VERDICT_NAMES = {
  /** A column that may give partial credit. */
  credit: [/^(is|was|has|did)?(pass|passed|passes|correct|correctness)$|^partialcredit$/],
  /** With fractions, these would more likely be the means of whole runs. */
  passFlag: [
    /^(is|was|has)?(success|successful|succeeded|solved|resolved)$|^isright$|^(acc|accnorm|accuracy|exactmatch|em|pass(at)?\d+)$/,
  ],
  failFlag: [/^(is|was|has|did)?(fail|failed|incorrect|wrong)$/],
  result: [/^(results?|status|verdict|outcome)$/],
  /** The score from which a verdict may have been made. */
  answerScore: [/^(judge|grader|eval|llm)?score$/],
  /** A column that numbers the tries of one example. */
  attempt: [
    /^(epoch|seed|trial|try|attempt|repeat|repetition|rep|replicate|rollout|sample|iteration)(id|idx|index|no|num|number)?$/,
  ],
  /** A column that names the example, so that its repeats are tries. */
  example: [/^(question|problem|prompt|input)(text)?$|^(question|problem|task|item|example|case|doc|instance)id$/],
  /** A column with what a model wrote. */
  modelAnswer: [
    /^(model|llm|raw|final|filtered)?(answer|response|resps|completion|generation|reply|reasoning|explanation)(text)?$|^generated/,
  ],
  /** A column that tells the variants of one model apart. */
  prompt: [/^(system)?(prompt|template|provider|agent)(name|id|version|variant)?$/],
} as const;

export const VERDICT_TOPICS = {
  /** Beside a model's name, as in `llama_correct`. */
  passing: 'pass passed correct',
  /** These name a verdict only if the values are words such as "pass" and "fail". */
  result: 'result results status verdict outcome grade judge judgement judgment',
  /** `n_correct` and `correct_option` are no verdicts. */
  notVerdict: 'n num count total rate ratio pct percent mean avg option choice answer letter',
} as const;
