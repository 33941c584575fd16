import {
  COMMAND_NAMES,
  flagOf,
  optionEntries,
  type CommandName,
  type Option,
  type OptionName,
  type Stage,
} from '../shared/options';
import { capitalised } from '../shared/text';

/** What a page of help is about. Without a topic, it lists the commands. */
export const HELP_TOPICS = [...COMMAND_NAMES, 'options'] as const;
export type HelpTopic = (typeof HELP_TOPICS)[number];

export function helpText(topic: HelpTopic | undefined): string {
  const paragraphs = topic === undefined ? overview() : topic === 'options' ? allOptions() : commandHelp(topic);
  return paragraphs.join('\n\n');
}

const USAGE: Readonly<Record<CommandName, readonly [arguments: string, help: string]>> = {
  evaluate: ['FILE', 'the metrics of each model in the file'],
  compare: ['FILE...', 'a leaderboard, and the first model against each other one'],
  check: ['[FILE...]', 'a gate for CI; with no file, every min and max in cutoff.json'],
  errors: ['FILE', 'the rows that are wrong, the most confident first'],
  curve: ['FILE', 'every operating point, as CSV'],
  report: ['FILE... -o OUT', 'one self-contained HTML page'],
  labels: ['FILE -o OUT', 'the examples with their corrected labels, as CSV or JSON Lines'],
  policy: ['FILE [-o OUT]', "a binary model's thresholds as plain JSON, for a service to load"],
};

const STAGES = ['command', 'evaluate', 'read'] as const;
const STAGE_TITLES: Readonly<Record<Stage, string>> = {
  command: 'Options',
  evaluate: 'Evaluating the file',
  read: 'Reading the file (inferred where not given)',
};

function overview(): string[] {
  return [
    "Cutoff: precision and recall of a model's prediction file.",
    section('Commands', [
      ...COMMAND_NAMES.map((name) => helpLine(usageOf(name), USAGE[name][1])),
      helpLine('cutoff mcp FOLDER...', 'an MCP server for coding agents, which reads only under these folders'),
    ]),
    section('Help', [
      helpLine('cutoff COMMAND --help', 'the options of one command'),
      helpLine('cutoff help options', 'every option'),
      helpLine('cutoff --version', 'the version'),
    ]),
    'A FILE of - is standard input.',
    'Exit status: 0 done; 1 a check failed or a goal is out of reach; 2 the input or the call is wrong.',
  ];
}

function allOptions(): string[] {
  return STAGES.map((stage) => section(STAGE_TITLES[stage], optionEntries(stage).map(optionLine)));
}

/** The options of evaluating that most people start with. */
const FIRST_OPTIONS: readonly OptionName[] = [
  'model',
  'threshold',
  'goal',
  'review',
  'thresholdBy',
  'iou',
  'top',
  'slice',
];

/** The options that most commands share are only named, except that `evaluate` explains the first of them. */
function commandHelp(command: CommandName): string[] {
  const isExplained = ([name, { stage }]: [OptionName, Option]) =>
    stage === 'command' || (command === 'evaluate' && FIRST_OPTIONS.includes(name));
  const sections = STAGES.flatMap((stage) => {
    const options = optionEntries(stage).filter(([, { commands }]) => commands.includes(command));
    const flags = options.filter((entry) => !isExplained(entry)).map(([name]) => flagOf(name));
    const lines = [...options.filter(isExplained).map(optionLine), ...(flags.length > 0 ? [wrapped('  ', flags)] : [])];
    return options.length === 0 ? [] : section(STAGE_TITLES[stage], lines);
  });
  return [
    `Usage: ${usageOf(command)} [OPTION...]\n${capitalised(USAGE[command][1])}.`,
    ...sections,
    'For what each option means, see cutoff help options.',
  ];
}

function usageOf(command: CommandName): string {
  return `cutoff ${command} ${USAGE[command][0]}`;
}

function section(title: string, lines: readonly string[]): string {
  return [title, ...lines].join('\n');
}

function optionLine([name, { shortFlag, argument, help, type }]: [OptionName, Option]): string {
  const usage = [shortFlag && `-${shortFlag},`, flagOf(name), argument].filter(Boolean).join(' ');
  return helpLine(usage, type.flagKind === 'repeatable' ? `${help} (repeatable)` : help);
}

const HELP_COLUMN = 32;
const WIDTH = 100;

function helpLine(usage: string, help: string): string {
  return wrapped(`  ${usage}  `.padEnd(HELP_COLUMN), help.split(' '));
}

/** Every further line is indented by the length of `start`. */
function wrapped(start: string, words: readonly string[]): string {
  const lines = words.join(' ').match(new RegExp(`\\S.{0,${WIDTH - start.length - 1}}(?= |$)`, 'g')) ?? [];
  return start + lines.join(`\n${' '.repeat(start.length)}`);
}
