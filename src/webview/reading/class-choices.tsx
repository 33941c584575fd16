import { parseClassPair } from '../../shared/class-pair';
import type { ReadOptions } from '../../shared/options';
import { useChoose } from '../host';

/** The picker's controls for predictions that name or number the classes differently from the truth. */
export function ClassChoices({ map = [], asWritten }: ReadOptions) {
  const choose = useChoose();
  const written = map.map((pair) => pair.join('=')).join('; ');
  const chooseMap = (input: HTMLInputElement) => {
    const texts = input.value
      .split(';')
      .map((text) => text.trim())
      .filter(Boolean);
    const pairs = texts.map(parseClassPair).filter((pair) => pair !== undefined);
    input.setCustomValidity(pairs.length < texts.length ? 'Type PREDICTED=TRUE, such as 0=cat; 1=dog' : '');
    if (input.reportValidity()) choose({ map: pairs.length > 0 ? pairs : undefined });
  };
  return (
    <>
      <label for="pick-map">Predicted classes</label>
      <span class="inline">
        <input
          id="pick-map"
          type="text"
          key={written}
          defaultValue={written}
          placeholder="such as 0=cat; 1=dog"
          onChange={(event) => chooseMap(event.currentTarget)}
        />
        <label>
          <input type="checkbox" checked={asWritten ?? false} onChange={() => choose({ asWritten: !asWritten })} /> as
          written
        </label>
      </span>
    </>
  );
}
