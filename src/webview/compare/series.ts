import { PREVIOUS_SAVE, type ComparedFileView, type TrendPoint } from '../../shared/compared-files';

/** What a file stands against, besides its own other models. */
export interface ComparedContext {
  readonly comparedFiles: readonly ComparedFileView[];
  readonly trend: readonly TrendPoint[];
}

/** A rival's colour and shape follow those of the file's own models. The previous save is the headline's ghost. */
export function seriesOf(
  { comparedFiles }: ComparedContext,
  comparedFile: ComparedFileView,
  models: number,
  headline: number,
): number {
  return comparedFile.key === PREVIOUS_SAVE
    ? headline
    : models + comparedFiles.filter(({ key }) => key !== PREVIOUS_SAVE).indexOf(comparedFile);
}
