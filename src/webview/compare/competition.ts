import { PREVIOUS_SAVE, type RivalView, type Save } from '../../shared/rivals';

/** What a file stands against, besides its own other models. */
export interface Competition {
  readonly rivals: readonly RivalView[];
  readonly trend: readonly Save[];
}

/** A rival's colour and shape follow those of the file's own models. The previous save is the headline's ghost. */
export function seriesOf({ rivals }: Competition, rival: RivalView, models: number, headline: number): number {
  return rival.key === PREVIOUS_SAVE
    ? headline
    : models + rivals.filter(({ key }) => key !== PREVIOUS_SAVE).indexOf(rival);
}
