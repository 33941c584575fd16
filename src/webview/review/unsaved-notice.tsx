import type { CorrectionChange } from '../../shared/corrections';
import { plural, shorten } from '../../shared/text';
import { Link } from '../ui/link';
import { afterDecision, decisionText, identityOf, type Reviewed } from './decisions';
import type { DecisionWriter } from './writer';

/** Lists the decisions that could not be written, until they are. */
export function UnsavedNotice({ writer }: { writer: DecisionWriter }) {
  const { problem, unsaved } = writer;
  if (!problem) return null;
  const rows = new Map<string, Reviewed>();
  for (const change of unsaved)
    rows.set(identityOf(change), afterDecision(rows.get(identityOf(change)) ?? undecided(change), change));
  const lines = [...rows.values()].map(
    (row) => `${shorten(row.key, 60)}: ${[decisionText(row), row.note].filter(Boolean).join('; ') || 'undone'}`,
  );
  return (
    <div class="notice error unsaved">
      <span class="sign" role="img" aria-label="error">
        ×
      </span>
      <div>
        <p role="alert">
          <span>
            <strong>
              {plural(rows.size, 'decision')} {rows.size === 1 ? 'is' : 'are'} not saved.
            </strong>{' '}
            {problem.message}
          </span>
          <button class="secondary" onClick={() => void writer.write()}>
            Try again
          </button>
          <Link sends={{ type: 'open-corrections' }}>Open the file</Link>
        </p>
        <ul>
          {lines.toReversed().map((line, place) => (
            <li key={place}>{line}</li>
          ))}
        </ul>
      </div>
    </div>
  );
}

function undecided({ key, was }: CorrectionChange): Reviewed {
  return { key, was, tags: [] };
}
