import { capitalised } from '../../shared/text';
import { decisionText, type Reviewed } from './decisions';

/** What has been decided about a row, and its note. */
export function DecisionNote({ review }: { review: Reviewed }) {
  const text = decisionText(review);
  if (text === '' && !review.note) return null;
  return (
    <p class="decision">
      {text !== '' && `✓ ${capitalised(text)}`} {review.note && <q>{review.note}</q>}
    </p>
  );
}
