import type { ComponentChildren } from 'preact';
import { useContext, useState } from 'preact/hooks';
import { boxErrorsText, OUTCOME_NAMES } from '../../../shared/item-outcomes';
import type { RowItems, ShownBox, ShownRow } from '../../../shared/rows';
import type { ItemView } from '../../rows/item-view';
import { ImageSizeContext } from '../../rows/media';
import { scoreText } from '../../rows/outcome-text';
import { ShownItemsContext } from '../scored-items/body';

/** An image in the list of errors, with its true boxes dashed and its predicted ones solid. */
export const PICTURE_VIEW: ItemView = {
  task: 'detection',
  title: 'errors',
  scoreTitle: 'score',
  summary: (row) => <span class="wrapped">{boxErrorsText(row.boxes ?? [])}</span>,
  picture: (row, image) => <Picture row={row} image={image} />,
  details: (row, _, image) => <Picture row={row} image={image} isOpen />,
  pictureKey: (
    <p class="hint box-key">
      <span>
        <i class="box truth" /> true
      </span>
      <span>
        <i class="box predicted" /> predicted
      </span>
      <span>
        <i class="box truth wrong" /> missed
      </span>
      <span>
        <i class="box predicted wrong" /> wrong
      </span>
    </p>
  ),
};

/** More labels than this would hide the image. */
const MAX_LABELS = 12;

function Picture({ row, image, isOpen }: { row: ShownRow; image: ComponentChildren; isOpen?: boolean }) {
  const { threshold, kind } = useContext(ShownItemsContext);
  const [natural, setNatural] = useState<RowItems['frame']>();
  const boxes = boxesAt(row, threshold);
  const [width, height] =
    row.frame ?? natural ?? frameAround([...(row.boxes ?? []), ...(row.context?.boxesBelow ?? [])]);
  const [across, down] = width === 1 ? (natural ?? [4, 3]) : [width, height];
  const isWrong = ({ outcome }: ShownBox) => outcome !== 'right' && outcome !== 'ignored';
  const listed = boxes.filter((box) => (kind === '' || isOpen ? isWrong(box) : box.outcome === kind));
  const labelled =
    isOpen && boxes.length <= MAX_LABELS
      ? boxes.filter((box) => box.side === 'predicted' || box.outcome !== 'right')
      : listed.slice(0, MAX_LABELS);
  const percent = (value: number, whole: number) => `${(100 * value) / whole}%`;
  return (
    <>
      <span class="picture" style={{ '--ratio': across / down }}>
        <ImageSizeContext.Provider value={setNatural}>{image}</ImageSizeContext.Provider>
        {boxes.map((item, index) => {
          const { side, label, box, outcome, score } = item;
          const place = {
            left: percent(box[0], width),
            top: percent(box[1], height),
            width: percent(box[2], width),
            height: percent(box[3], height),
          };
          const text = side === 'truth' ? label : `${label} ${score?.toFixed(2) ?? ''}`;
          return (
            <span
              key={index}
              class={`box ${side} ${isWrong(item) ? 'wrong' : ''} ${outcome === 'ignored' ? 'ignored' : ''}`}
              style={place}
              title={`${text}: ${outcomeName(item)}`}
            >
              {labelled.includes(item) && <small class={labelPlace(item, width, height)}>{text}</small>}
            </span>
          );
        })}
      </span>
      {isOpen ? (
        <ul class="box-errors">
          {listed.map((item, index) => (
            <li key={index}>
              {item.label}: {outcomeName(item)}{' '}
              <span class="key">
                {item.side === 'predicted'
                  ? scoreText(item.score)
                  : item.score !== undefined && `found at ${scoreText(item.score)}`}
              </span>
            </li>
          ))}
        </ul>
      ) : (
        <span class="caption">
          <span title={boxErrorsText(listed)}>{boxErrorsText(listed) || 'no such error at this threshold'}</span>
        </span>
      )}
    </>
  );
}

function outcomeName({ outcome, side }: ShownBox): string {
  return outcome !== 'ignored'
    ? OUTCOME_NAMES[outcome]
    : side === 'truth'
      ? 'a crowd, which is ignored'
      : 'on a crowd, and ignored';
}

/** A true box has its label below and a predicted one above, unless the image ends there. */
function labelPlace({ side, box: [left, top, , tall] }: ShownBox, width: number, height: number): string {
  const isInside = side === 'truth' ? top + tall > 0.88 * height : top < 0.12 * height;
  return `${isInside ? 'inside' : ''} ${left > 0.6 * width ? 'at-right' : ''}`;
}

/** The boxes at the threshold on screen, which the engine may not have answered for yet. */
function boxesAt({ boxes = [], context }: ShownRow, threshold: number | undefined): readonly ShownBox[] {
  if (threshold === undefined) return boxes;
  return [...boxes, ...(context?.boxesBelow ?? [])].flatMap((box): ShownBox[] => {
    const isKept = box.score !== undefined && box.score >= threshold;
    if (box.side === 'predicted') return isKept ? [box] : [];
    return [box.outcome === 'ignored' ? box : { ...box, outcome: isKept ? 'right' : 'missed' }];
  });
}

function frameAround(boxes: readonly ShownBox[]): readonly [number, number] {
  const [right, bottom] = [0, 1].map((axis) =>
    boxes.reduce((most, { box }) => Math.max(most, box[axis] + box[axis + 2]), 2),
  );
  const width = 1.05 * Math.max(right, (4 * bottom) / 3);
  return [width, 0.75 * width];
}
