import { useState } from 'preact/hooks';
import type { MatrixCell } from '../../../core/counts';
import { labelledRowsSentence } from '../../../shared/estimates';
import { flaggingKey } from '../../../shared/policy-text';
import { binaryBaselineRemark } from '../../../shared/remarks';
import { capitalised, quote } from '../../../shared/text';
import { useHost, useKept } from '../../host';
import { RowList } from '../../rows/row-list';
import { Accuracy } from '../../ui/accuracy';
import { LabelNext } from './label-next';
import { Matrix, type HighlightedMetric } from './matrix';
import type { BinaryViewModel } from './view-model';
import { CELL_NAMES, cellMeaning } from './words';

export function ErrorsTab({
  viewModel,
  highlighted,
}: {
  viewModel: BinaryViewModel;
  highlighted: HighlightedMetric | undefined;
}) {
  const { result, plots, model, current, classNames } = viewModel;
  const [cell, setCell] = useKept('cell', useState<MatrixCell>(current.fp === 0 && current.fn > 0 ? 'fn' : 'fp')[0]);
  const [wantsBand, setWantsBand] = useKept('band', false);
  const onSelect = (selected: MatrixCell) => {
    setCell(selected);
    setWantsBand(false);
  };
  const confirmed = result.models[model];
  const { allRows, labelledRows, review } = confirmed;
  const { hasRows, isLive } = useHost();
  // A report holds the band's rows only at the thresholds that it was made with.
  const hasBand = review !== undefined && hasRows && (isLive || !viewModel.context.layers.given.thresholds);
  const showsBand = hasBand && wantsBand;
  const revision = `${plots.key} ${confirmed.segments ? flaggingKey(confirmed) : ''}`;
  const negative = result.negative === null ? `not ${quote(result.positive)}` : quote(result.negative);
  const commonest = result.baseline.prevalence > 0.5 ? quote(result.positive) : negative;
  const remark = binaryBaselineRemark(current, commonest);
  return (
    <>
      <Matrix
        counts={current}
        classNames={classNames}
        highlighted={highlighted}
        selection={hasRows ? { cell: showsBand ? undefined : cell, onSelect } : undefined}
      />
      {hasBand && (
        <p class="legend band-rows">
          <button aria-pressed={showsBand} onClick={() => setWantsBand(!showsBand)}>
            List the review band
          </button>
          <span class="hint">Its rows count as not flagged.</span>
        </p>
      )}
      {current.accuracy !== null && (
        <Accuracy
          name={current.estimated && 'Estimated accuracy'}
          accuracy={current.accuracy}
          baseline={result.baseline}
          commonest={commonest}
        />
      )}
      {remark && <p class="remark">{remark}</p>}
      {labelledRows && !current.unknownCells && (
        <p class="hint">{labelledRowsSentence(labelledRows)} Only they are listed below.</p>
      )}
      {allRows && allRows.unlabelled > 0 && viewModel.label === undefined && (
        <LabelNext model={model} unlabelledRows={allRows.unlabelled} />
      )}
      {showsBand ? (
        <RowList
          title="Review band"
          meaning="sent to a person"
          model={model}
          cell={{ of: 'band' }}
          revision={`${plots.key} ${flaggingKey(confirmed)} ${review.threshold}`}
        />
      ) : (
        <RowList
          title={`${capitalised(CELL_NAMES[cell])}s`}
          meaning={cellMeaning(cell, classNames)}
          model={model}
          cell={{ of: 'matrix', cell, threshold: current.threshold }}
          revision={revision}
        />
      )}
    </>
  );
}
