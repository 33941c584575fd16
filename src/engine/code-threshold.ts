import { basename } from 'node:path';
import { constantNamed } from '../config/code/constants';
import type { Settings } from '../config/settings';
import { Budget } from '../read/budget';
import { captureRevision } from '../read/files/revision';
import { InputError } from '../shared/problem';
import { quote } from '../shared/text';
import type { FileVersion } from './file-version';

// A threshold that `cutoff.json` takes from the serving code.

/**
 * The settings with the code's number as their threshold. What ships is that number, so it displaces any pinned threshold or
 * goal. An earlier version has the number of its own code, if it has that file.
 */
export async function withCodeThreshold(settings: Settings, version: FileVersion | undefined): Promise<Settings> {
  const link = settings.thresholdFrom;
  if (!link) return settings;
  const earlier = await version?.revisionOf(link.path, { budget: new Budget(), copyBytes: Infinity });
  const bytes = earlier?.files[0].bytes ?? (await captureRevision(link.path)).files[0].bytes;
  if (!bytes)
    throw new InputError(
      'bad-config',
      `${quote(basename(link.path))} is too large to hold a threshold; link a smaller file.`,
    );
  const { value, line } = await constantNamed(link.path, bytes.toString(), link.name);
  const { goal, goals, confidence } = settings.options;
  const displaced = { goal: undefined, goals: undefined, confidence: undefined, thresholds: undefined };
  return {
    ...settings,
    displacedGoal: { goal, goals, confidence },
    options: { ...settings.options, ...displaced, threshold: value, code: { ...link, line } },
  };
}
