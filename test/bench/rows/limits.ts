// The time and memory of a file just under each limit, and of refusing one just over it.
import { rmSync } from 'node:fs';
import { HEAP_FLAG, LIMIT_CASES, type LimitCase } from '../../read/limit-files';
import { fileWith } from '../../support/files';
import { cutoff, race, type Timing } from '../processes';
import { memoryUnder, timingText, type Line } from '../table';

/** Ends a run that hangs. Exit status 2 (input refused) counts as success, because the output is checked. */
const CAPPED = ['sh', '-c', 'ulimit -t 300; "$@" 2>/dev/null || [ $? = 2 ]', 'sh'];

/** The cases that are too heavy for the tests. Their files do not shrink with `--scale`. */
export function* limits(): Generator<Line> {
  for (const own of LIMIT_CASES.filter(({ isHeavy }) => isHeavy)) {
    const [under, over] = [measure(own, 'under'), measure(own, 'over')];
    yield {
      work: `Just under ${own.name}`,
      cutoff: timingText(under),
      beside: [`refusing just over: ${timingText(over)}`],
      checks: [memoryUnder(Math.max(under.bytes, over.bytes), 2e9)],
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
