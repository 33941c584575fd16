import type { ReadOptions } from '../../shared/options';
import { useChoose } from '../host';
import { NumberBox } from '../ui/number-box';

/** The picker's controls for the numbers that predicted boxes are read with. */
export function BoxChoices({ imageSize, classOffset = 0, classByPosition }: ReadOptions) {
  const choose = useChoose();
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
