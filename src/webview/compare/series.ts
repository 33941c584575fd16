import { PREVIOUS_SAVE, type ComparedFileView, type TrendPoint } from '../../shared/compared-files';

/** What a file is compared with, apart from its own other models. */
export interface ComparedContext {
  /** Those that the chart shows. */
  readonly comparedFiles: readonly ComparedFileView[];
  /** Every other file that could be read, ticked or not. */
  readonly runs: readonly ComparedFileView[];
  readonly trend: readonly TrendPoint[];
  /** Whether the file seems unfinished, so that no verdict on it would last. */
  readonly isIncomplete: boolean;
}

/**
 * The series index, which sets the colour and shape. Compared files are numbered after the file's own models. The
 * previous save uses the series of the model in the headline.
 */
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
