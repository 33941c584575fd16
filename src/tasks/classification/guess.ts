export const CHOOSE_TRUTH = { fix: { kind: 'choose', what: 'truth' } } as const;
export const CHOOSE_SCORE = { fix: { kind: 'choose', what: 'score' } } as const;
