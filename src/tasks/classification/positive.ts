import { labelFinder, type Affixed } from '../../infer/affixes';
import { negates, oppositeOf, polarityOf, roleOf, wordsOf } from '../../infer/vocabulary';
import { isNumeric, keyOf, labelOf } from '../../read/cells/label';
import { InputError } from '../../shared/problem';
import { quote, quoteList } from '../../shared/text';
import type { ScoreColumns } from './score-columns';

/** Finds the class that the user named. In a file with one class, it may also be that class's conventional opposite. */
export function givenClass(given: string, classes: readonly string[]): string {
  const label = classes.includes(given) ? given : labelOf(given);
  const found = classes.find((other) => other === label) ?? classes.find((other) => keyOf(other) === keyOf(label));
  if (found !== undefined) return found;
  if (classes.length === 1 && conventionalPositive([label, ...classes]) !== undefined) return label;
  const message = `There is no class ${quote(given)}; the classes are ${quoteList(classes)}.`;
  throw new InputError('unknown-label', message, { fix: { kind: 'choose', what: 'positive' } });
}

/** The class in a score's name, as in `prob_spam`. With several scores, all must name the same class. */
export function classNamedBy(scores: readonly ScoreColumns[], classes: readonly string[]): string | undefined {
  const findLabel = labelFinder(classes);
  const named = scores.map(({ fields: [field, ...others] }) => {
    const found = others.length === 0 && field.place.header !== '' ? findLabel(field.name) : undefined;
    return found && meansClass(found) ? found.label : undefined;
  });
  return named.every((label) => label === named[0]) ? named.at(0) : undefined;
}

/** Whether a word in a column's name really refers to the class, rather than matching it by accident. */
function meansClass({ label, affix }: Affixed): boolean {
  const leads = affix.startsWith('* ');
  // `y` in `y_score` and `p` in `p_hat` are not the classes Y and P.
  if (leads && label.length === 1) return false;
  if (affix === '*' || !(isNumeric(label) || polarityOf(keyOf(label)) !== 0)) return true;
  // Numbers and "no" occur in many names, such as `score_fold_0`, so they must be beside a word for a score or a class.
  const words = wordsOf(affix);
  const role = roleOf(words[leads ? 0 : words.length - 1]);
  return role === 'score' || role === 'margin' || role === 'predicted' || role === 'label' || role === 'filler';
}

/** The class that is positive by convention, among one or two. For a single negative class, it returns the opposite. */
export function conventionalPositive(classes: readonly string[]): string | undefined {
  const keys = classes.map(keyOf);
  if (keys.length === 1) return polarityOf(keys[0]) < 0 ? oppositeOf(keys[0]) : classes[0];
  return classes.find((_, index) => isMorePositive(keys[index], keys[1 - index]));
}

function isMorePositive(key: string, other: string): boolean {
  if (negates(other, key)) return true;
  // Between 1 and 2, or F and M, there is no convention.
  if (isNumeric(key) || key.length === 1)
    return polarityOf(other) < 0 && (polarityOf(key) > 0 || (other === '0' && Number(key) > 0));
  return polarityOf(key) > polarityOf(other) && !negates(key, other) && (other.length > 1 || polarityOf(key) > 0);
}
