// The time and memory of a file just under each limit, and of refusing one just over it.
import { rmSync } from 'node:fs';
import { groupBy } from '../../../src/core/group-by';
import { plural } from '../../../src/shared/text';
import { HEAP_FLAG, LIMIT_CASES, type LimitCase } from '../../read/limit-files';
import { fileWith } from '../../support/files';
import { cutoff, race, type Timing } from '../processes';
import { type Line, memoryUnder, timeText } from '../table';

/** Ends a run that hangs. Exit status 2 (input refused) counts as success, because the output is checked. */
const CAPPED = ['sh', '-c', 'ulimit -t 300; "$@" 2>/dev/null || [ $? = 2 ]', 'sh'];

/** The cases that are too heavy for the tests, as one line for each limit. Their files do not shrink with `--scale`. */
export function* limits(): Generator<Line> {
  const heavy = LIMIT_CASES.filter(({ isHeavy }) => isHeavy);
  for (const [limit, cases] of groupBy(heavy, ({ name }) => name.split(', ')[0])) {
    const [under, over] = (['under', 'over'] as const).map((side) => cases.map((own) => measure(own, side)));
    const slowest = (timings: Timing[]) => timeText(Math.max(...timings.map(({ seconds }) => seconds)));
    yield {
      work: `Just under ${limit}`,
      cutoff: `at most ${slowest(under)} (${plural(cases.length, 'layout')})`,
      beside: [`refusing just over: at most ${slowest(over)}`],
      checks: [memoryUnder(Math.max(...[...under, ...over].map(({ bytes }) => bytes)), 2e9)],
    };
  }
}

function measure({ make, flags }: LimitCase, side: 'under' | 'over'): Timing {
  const { content, check } = make(side);
  const path = fileWith(content, 'predictions');
  try {
    const [node, ...args] = cutoff('evaluate', path, '--json', ...flags);
    const [timing] = race({ command: [...CAPPED, node, HEAP_FLAG, ...args], runs: 1 });
    check(timing.outputs[0]);
    return timing;
  } finally {
    rmSync(path);
  }
}
