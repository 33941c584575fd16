import { useState } from 'preact/hooks';
import type { MatrixCell } from '../../core/counts';
import { quote } from '../../shared/text';
import { Accuracy } from '../accuracy';
import { useLink } from '../link';
import { RowList } from '../rows/row-list';
import { Matrix, type Lit } from './matrix';
import type { Scene } from './scene';
import { CELL_NAMES, cellMeaning } from './words';

export function ErrorsTab({ scene, lit }: { scene: Scene; lit: Lit | undefined }) {
  const { result, plots, model, current, sides } = scene;
  const [cell, onSelect] = useState<MatrixCell>(current.fp === 0 && current.fn > 0 ? 'fn' : 'fp');
  const { hasRows } = useLink();
  const negative = result.negative === null ? `not ${quote(result.positive)}` : quote(result.negative);
  const name = CELL_NAMES[cell];
  return (
    <>
      <Matrix counts={current} sides={sides} lit={lit} selection={hasRows ? { cell, onSelect } : undefined} />
      <Accuracy
        accuracy={current.accuracy ?? 0}
        baseline={result.baseline}
        commonest={result.baseline.prevalence > 0.5 ? quote(result.positive) : negative}
      />
      <RowList
        title={`${name[0].toUpperCase()}${name.slice(1)}s`}
        meaning={cellMeaning(cell, sides)}
        model={model}
        cell={{ of: 'matrix', cell, threshold: current.threshold }}
        revision={plots.key}
      />
    </>
  );
}
