import type { ReadOptions } from '../../shared/options';
import { NumberBox } from '../ui/number-box';
import { Choice } from './choice';

interface Props {
  readonly readOptions: ReadOptions;
  readonly choose: (change: ReadOptions) => void;
}

const FORMATS = [
  { value: 'xywh', text: 'left, top, width, height' },
  { value: 'xyxy', text: 'left, top, right, bottom' },
  { value: 'cxcywh', text: 'centre, width, height' },
] as const;

/** The picker's controls for how predicted boxes are written. */
export function BoxChoices({ readOptions: { imageSize, boxFormat, classOffset = 0, classByPosition }, choose }: Props) {
  const chooseSize = (input: HTMLInputElement) => {
    if (input.reportValidity()) choose({ imageSize: input.value.split(/\D+/).filter(Boolean).join('x') || undefined });
  };
  return (
    <>
      <label for="pick-imageSize">Image size</label>
      <input
        id="pick-imageSize"
        type="text"
        key={imageSize}
        defaultValue={imageSize}
        placeholder="automatic, or such as 640x480"
        pattern="\s*[1-9]\d{0,5}\D+[1-9]\d{0,5}\s*"
        title="A width and a height, such as 640x480"
        onChange={(event) => chooseSize(event.currentTarget)}
      />
      <Choice
        field="boxFormat"
        label="Predicted boxes"
        chosen={FORMATS.find(({ value }) => value === boxFormat)}
        inferred={undefined}
        options={FORMATS}
        onChange={(chosen) => choose({ boxFormat: FORMATS.find(({ value }) => value === chosen)?.value })}
      />
      <label for="pick-classOffset">Class offset</label>
      <span class="inline">
        <NumberBox
          id="pick-classOffset"
          label="Class offset"
          small
          value={classOffset}
          isValid={Number.isSafeInteger}
          wanted="Type a whole number"
          onCommit={(value) => choose({ classOffset: value })}
        />
        <label>
          <input
            type="checkbox"
            checked={classByPosition ?? false}
            onChange={() => choose({ classByPosition: !classByPosition })}
          />{' '}
          classes are positions
        </label>
      </span>
    </>
  );
}
