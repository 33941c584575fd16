import { setTimeout } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { version } from '../../package.json';
import { expandPatterns } from '../engine/api';
import { problemOf } from '../shared/problem';
import { parseArguments } from './arguments';
import { runCommand } from './commands';
import { escapeControls } from './escape';
import { helpText } from './help';
import { exitStatusOf, print, type Output } from './output';
import { clearProgress } from './progress';

async function run(args: readonly string[]): Promise<Output> {
  const invocation = parseArguments(args);
  if (invocation.command === 'help') {
    const help = helpText(invocation.topic);
    return { text: () => help, json: { help }, problems: [] };
  }
  if (invocation.command === 'version') return { text: () => version, json: { cutoff: version }, problems: [] };
  if (invocation.command === 'mcp') {
    (await import('../agent/mcp')).serveMcp(invocation.folders);
    return { problems: [] };
  }
  const { command, files, options, unusedFlags } = invocation;
  const output = await runCommand(command, await expandPatterns(files), options);
  return { ...output, problems: [...output.problems, ...unusedFlags] };
}

async function main(args: readonly string[]): Promise<void> {
  const output = await run(args).catch((error: unknown) => ({ problems: [problemOf(error)] }));
  clearProgress();
  // The status is set first, so that it holds even if the output's reader goes away.
  process.exitCode = exitStatusOf(output.problems);
  await print(output, args.includes('--json') || /(^|\0)--format[\0=]json(\0|$)/.test(args.join('\0')));
  await backgroundWorkDone();
}

/**
 * Node can hang for ever on exit: it blocks on V8's background compiler, which may be waiting for this thread to
 * collect garbage. A collection now leaves it room, and keeping the event loop alive until the process is idle lets it finish.
 */
async function backgroundWorkDone(): Promise<void> {
  setFlagsFromString('--expose-gc');
  runInNewContext('gc()');
  for (let waits = 0, isBusy = true; isBusy && waits < 100; waits++) {
    const before = process.cpuUsage();
    await setTimeout(2);
    const { user, system } = process.cpuUsage(before);
    isBusy = user + system > 1000;
  }
}

// Node would exit with 1, which means that a check failed.
process.on('uncaughtException', (error) => {
  process.stderr.write(`error: ${escapeControls(problemOf(error).message)}\n`);
  process.exit(2);
});
process.stderr.on('error', () => undefined);

// A program such as `head` closes the pipe when it has read enough. That is not an error.
process.stdout.on('error', ({ code, message }: NodeJS.ErrnoException) => {
  if (code !== 'EPIPE') process.stderr.write(`error: The output could not be written (${message}).\n`);
  process.exit(code === 'EPIPE' ? process.exitCode : 2);
});
void main(process.argv.slice(2));
