/** These are public: programs and key bindings call them. */
export const COMMANDS = [
  'cutoff.evaluate',
  'cutoff.compare',
  'cutoff.pool',
  'cutoff.linkThreshold',
  'cutoff.writeThreshold',
  'cutoff.exportReport',
  'cutoff.saveCorrectedLabels',
  'cutoff.savePolicy',
  'cutoff.openExample',
  'cutoff.learn',
  'cutoff.sortPredictions',
] as const;

export type CommandId = (typeof COMMANDS)[number];

export const PANEL_TYPE = 'cutoff.panel';

/** A key of the workspace's storage. */
export const LAST_ASKED_KEY = 'cutoff.lastAsked';
