/** These are public: programs and key bindings call them. */
export const COMMANDS = [
  'cutoff.evaluate',
  'cutoff.compare',
  'cutoff.pool',
  'cutoff.linkThreshold',
  'cutoff.writeThreshold',
  'cutoff.exportReport',
  'cutoff.openExample',
  'cutoff.learn',
  'cutoff.sortPredictions',
] as const;

export type CommandId = (typeof COMMANDS)[number];

export const PANEL_TYPE = 'cutoff.panel';

/** A key of the workspace's storage. */
export const LAST_ASKED_KEY = 'cutoff.lastAsked';

/** These are public too: prompts and agents name them. */
export const TOOLS = ['cutoff_evaluate', 'cutoff_errors', 'cutoff_compare'] as const;

export type ToolName = (typeof TOOLS)[number];
