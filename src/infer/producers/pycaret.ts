import { sumOf } from '../../core/counts';
import type { Field } from '../field';
import { holdsLabels } from '../kinds';
import { reproduces, shareLevels } from '../relations';
import type { Producer } from './producer';

/**
 * PyCaret 2 appends the predicted `Label` and its `Score` to the data, which has the truth under any name. The truth
 * is among the columns that agree with `Label` more often than by chance.
 */
export const pycaret: Producer = (fields) => {
  const at = fields.findIndex(({ name }) => name === 'Label');
  const [label, score] = [fields[at], fields.at(at + 1)];
  if (at < 0 || !score || !/^Score(_|$)/.test(score.name) || !holdsLabels(label)) return undefined;
  if (score.name === 'Score' && score.min < 1 / label.levels.length && !reproduces(score, label)) return undefined;
  const rows = label.keys.length;
  const rowsWith = ({ keys }: Field, level: string) => keys.filter((key) => key === level).length;
  const agreesWithLabel = (field: Field) => {
    const byChance = sumOf(label.levels.map((level) => rowsWith(field, level) * rowsWith(label, level))) / rows;
    const agreeing = field.keys.filter((key, row) => key === label.keys[row]).length;
    return agreeing < rows && agreeing - byChance > 2 * Math.sqrt(byChance * (1 - byChance / rows));
  };
  const alike = fields.slice(0, at).filter((field) => holdsLabels(field) && shareLevels(field, label));
  const found = alike.filter(agreesWithLabel);
  // A poor model may agree with a feature more than with the truth, so a column that is named like one always stays.
  const truths = alike.filter((field) => found.includes(field) || field.hasRole('truth', 'label'));
  return found.length > 0 ? { truthAmong: truths.map(({ name }) => name) } : undefined;
};
