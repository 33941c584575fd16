import type { NameHints } from '../read/job';
import { hasKnownWord, hasRole, namesClassList, splitKindOf, splitName } from './vocabulary';

export const NAME_HINTS: NameHints = {
  isKnown: hasKnownWord,
  namesTruth: (name) => hasRole(name, 'truth', 'label'),
  namesPrediction: (name) => hasRole(name, 'predicted', 'score', 'margin'),
  namesSide: (name) => hasRole(name, 'truth', 'predicted'),
  namesClassList,
  splitsIn: (name) => splitName(name).flatMap((word) => splitKindOf(word) ?? []),
};
