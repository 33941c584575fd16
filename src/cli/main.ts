#!/usr/bin/env node
import { version } from '../../package.json';
import { problemOf } from '../shared/problem';
import { parseCall, type Call } from './arguments';
import { curveCommand } from './curve';
import { evaluateCommand } from './evaluate';
import { HELP } from './help';
import { finish, type Output } from './output';

async function run(call: Call): Promise<Output> {
  switch (call.command) {
    case 'help':
      return { text: HELP, json: { help: HELP }, problems: [] };
    case 'version':
      return { text: version, json: { cutoff: version }, problems: [] };
    case 'evaluate':
      return evaluateCommand(call);
    case 'compare':
      return (await import('./compare')).compareCommand(call);
    case 'check':
      return (await import('./check')).checkCommand(call);
    case 'report':
      return (await import('./report')).reportCommand(call);
    case 'curve':
      return curveCommand(call);
  }
}

async function main(args: readonly string[]): Promise<void> {
  let output: Output;
  try {
    output = await run(parseCall(args));
  } catch (error) {
    output = { problems: [problemOf(error)] };
  }
  process.exitCode = await finish(output, args.includes('--json'));
}

// A reader that has seen enough, as `head` does, closes the pipe. That is no error.
process.stdout.on('error', ({ code, message }: NodeJS.ErrnoException) => {
  if (code !== 'EPIPE') process.stderr.write(`error: The output could not be written (${message}).\n`);
  process.exit(code === 'EPIPE' ? undefined : 2);
});
void main(process.argv.slice(2));
