import {
  COMMAND_NAMES,
  flagOf,
  optionEntries,
  type CommandName,
  type Option,
  type OptionName,
} from '../shared/options';

const USAGE: Readonly<Record<CommandName, readonly [arguments: string, help: string]>> = {
  evaluate: ['FILE', 'the metrics of each model in the file'],
  compare: ['FILE...', 'a leaderboard, and the first model against each other one'],
  check: ['[FILE...]', 'a gate for CI; with no file, every min and max in cutoff.json'],
  errors: ['FILE', 'the rows that are wrong, the most confident first'],
  curve: ['FILE', 'every operating point, as CSV'],
  report: ['FILE... -o OUT', 'one self-contained HTML page'],
};

const SECTIONS = [
  ['read', 'Reading the file (inferred where not given)'],
  ['evaluate', 'Evaluating it'],
  ['command', 'Checks and output'],
] as const;

export function helpText(): string {
  return [
    "Cutoff: precision and recall of a classifier's prediction file.",
    ['Usage', ...COMMAND_NAMES.map((name) => helpLine(`cutoff ${name} ${USAGE[name][0]}`, USAGE[name][1]))].join('\n'),
    ...SECTIONS.map(([stage, title]) => [title, ...optionEntries(stage).map(optionLine)].join('\n')),
    '  --help, --version',
    'A FILE of - is standard input.',
    'Exit status: 0 done; 1 a check failed or a goal is out of reach; 2 the input or the call is wrong.',
  ].join('\n\n');
}

function optionLine([name, { shortFlag, argument, help, type }]: [OptionName, Option]): string {
  const usage = [shortFlag && `-${shortFlag},`, flagOf(name), argument].filter(Boolean).join(' ');
  return helpLine(usage, type.flagKind === 'repeatable' ? `${help} (repeatable)` : help);
}

const HELP_COLUMN = 32;

/** The help is wrapped at 70 characters. */
function helpLine(usage: string, help: string): string {
  const lines = help.match(/\S.{0,69}(?= |$)/g) ?? [];
  return `  ${usage}`.padEnd(HELP_COLUMN) + lines.join(`\n${' '.repeat(HELP_COLUMN)}`);
}
