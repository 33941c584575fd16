import type { ItemView } from '../../rows/item-view';
import { Marked } from '../../rows/marked';
import { scoreText } from '../../rows/outcome-text';

/** A query in the list of errors. It opens as its ranked documents. */
export const QUERY_VIEW: ItemView = {
  task: 'ranking',
  title: 'found',
  scoreTitle: 'nDCG',
  scoreIsMetric: true,
  width: 62,
  summary: ({ truth, predicted }) => (
    <span title={`${truth}, ${predicted}`}>
      {predicted.split(' ')[0]} of {truth.split(' ')[0]}
    </span>
  ),
  details: ({ documents = [] }, search) => (
    <ol class="documents" aria-label="Ranked documents">
      {documents.map(({ id, place, grade, score }, index) => (
        <li key={index} class={grade > 0 ? 'relevant' : undefined}>
          <span class="key">{place ?? '–'}</span>
          <span>
            <Marked text={id} search={search} />
          </span>
          <span>
            {grade > 0 && `${place === null ? 'missed' : '✓ relevant'}${grade === 1 ? '' : `, grade ${grade}`}`}
          </span>
          <span class="key">{scoreText(score)}</span>
        </li>
      ))}
    </ol>
  ),
};
