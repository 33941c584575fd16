#!/usr/bin/env node
import { version } from '../../package.json';
import { problemOf } from '../shared/problem';
import { parseArguments } from './arguments';
import { runCommand } from './commands';
import { helpText } from './help';
import { finish, type Output } from './output';
import { clearProgress } from './progress';

async function run(args: readonly string[]): Promise<Output> {
  const invocation = parseArguments(args);
  if (invocation.command === 'help') return { text: helpText, json: { help: helpText() }, problems: [] };
  if (invocation.command === 'version') return { text: () => version, json: { cutoff: version }, problems: [] };
  const { command, files, options, unusedFlags } = invocation;
  const output = await runCommand(command, files, options);
  return { ...output, problems: [...output.problems, ...unusedFlags] };
}

async function main(args: readonly string[]): Promise<void> {
  const output = await run(args).catch((error: unknown) => ({ problems: [problemOf(error)] }));
  clearProgress();
  process.exitCode = await finish(output, args.includes('--json'));
}

// A program such as `head` closes the pipe when it has read enough. That is not an error.
process.stdout.on('error', ({ code, message }: NodeJS.ErrnoException) => {
  if (code !== 'EPIPE') process.stderr.write(`error: The output could not be written (${message}).\n`);
  process.exit(code === 'EPIPE' ? undefined : 2);
});
void main(process.argv.slice(2));
