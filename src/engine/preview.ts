import { compareLabels, labelOf } from '../read/cells/label';
import { cellText } from '../read/cells/text';
import type { Field } from '../read/field';
import { holdsLabels } from '../read/infer/kinds';
import type { Joined } from '../read/joined';
import { shorten } from '../shared/text';
import type { Preview, PreviewColumn } from '../shared/view';

const ROWS = 5;
const MOST_VALUES = 200;
const MOST_COLUMNS = 300;

/** What the picker shows of a file. Of a very wide one, it lists the columns with telling names first. */
export function previewOf(joined: Joined): Preview {
  const { fields } = joined;
  const telling = (field: Field) =>
    !field.place.parent?.isList && field.says('truth', 'label', 'predicted', 'score', 'margin', 'id', 'split');
  const listed =
    fields.length <= MOST_COLUMNS ? fields : [...fields.filter(telling), ...fields.filter((field) => !telling(field))];
  const columns = listed.slice(0, MOST_COLUMNS).map((field): PreviewColumn => {
    const few = holdsLabels(field) && field.levels.length <= MOST_VALUES;
    const spelled = few ? field.levels.map((key) => labelOf(field.cells[field.keys.indexOf(key)])) : [];
    const isScore =
      field.kind === 'number' && (field.isContinuous || field.says('score', 'margin') || field.levels.length > 10);
    return {
      name: field.name,
      inLabelsFile: joined.sheetOf(field) === joined.labels,
      kind: isScore ? 'scores' : few || field.kind === 'list' ? 'labels' : 'other',
      first: field.cells.slice(0, ROWS).map((cell) => shorten(cellText(cell), 60)),
      values: spelled.filter((value) => value.length <= 200).sort(compareLabels),
    };
  });
  return { columns, moreColumns: fields.length - columns.length };
}
