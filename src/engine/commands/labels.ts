import type { Problem } from '../../shared/problem';
import { saveCorrectedLabels } from '../corrections/export';
import type { CommandRequest } from '../request';
import { loadForCommand } from './evaluate';

/** Writes a file's examples with their corrected labels to `output`. */
export async function correctedLabels(
  path: string,
  request: CommandRequest,
  output: string,
): Promise<{ rows: number; problems: Problem[] }> {
  const file = await loadForCommand(path, request);
  const rows = await saveCorrectedLabels(file, output);
  return { rows, problems: [...file.dataset.problems, ...file.source.problems] };
}
