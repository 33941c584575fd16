import { ERROR_MEANINGS, ITEM_ERRORS, OUTCOME_NAMES } from '../../../shared/item-outcomes';
import type { ItemModelResult } from '../../../shared/result';
import { capitalised, countText } from '../../../shared/text';
import { useHost } from '../../host';
import { RowList } from '../../rows/row-list';

interface Props {
  readonly model: number;
  readonly errors: ItemModelResult['errors'];
  /** Whether the counts are for the threshold on screen. */
  readonly isSettled: boolean;
  /** Empty for all errors. */
  readonly kind: string;
  readonly onKind: (kind: string) => void;
  readonly revision: string;
}

/** The number of errors of each kind, and the rows that have one kind or any. */
export function ItemErrors({ model, errors, isSettled, kind, onKind, revision }: Props) {
  const { isLive } = useHost();
  const kinds = ITEM_ERRORS.filter((errorKind) => errors[errorKind] !== undefined);
  const chosen = kinds.find((errorKind) => errorKind === kind);
  return (
    <>
      <div class="error-kinds" role="group" aria-label="Kind of error" aria-busy={!isSettled}>
        {kinds.map((errorKind) => (
          <button
            key={errorKind}
            title={ERROR_MEANINGS[errorKind]}
            disabled={!isLive}
            aria-pressed={errorKind === chosen}
            onClick={() => onKind(errorKind === chosen ? '' : errorKind)}
          >
            <strong>{countText(errors[errorKind] ?? 0)}</strong> {OUTCOME_NAMES[errorKind]}
          </button>
        ))}
      </div>
      <RowList
        title={chosen ? capitalised(OUTCOME_NAMES[chosen]) : 'All errors'}
        meaning={chosen ? ERROR_MEANINGS[chosen] : ''}
        model={model}
        cell={chosen ? { of: 'kind', kind: chosen } : { of: 'errors' }}
        revision={revision}
      />
    </>
  );
}
