import { useEffect, useState } from 'preact/hooks';
import type { PanelState } from '../shared/messages';
import { modelIndex } from '../shared/result';
import { aroundOf } from './around';
import { BinaryView } from './binary/view';
import { ClassesView } from './classes/view';
import { Header } from './header';
import { Notices } from './notices';
import { Picker } from './reading/picker';
import { questionOf, type PickerField } from './reading/question';

export function App({ state }: { state: PanelState }) {
  const { status, result, focused, plots, preview, preferences } = state;
  const [picking, setPicking] = useState<PickerField>();

  // With no result to show, a question about the columns opens the picker, and it stays until the user is done.
  const question = result ? undefined : questionOf(status);
  useEffect(() => setPicking((open) => open ?? question), [question]);

  const binary = focused ?? (result?.task === 'binary' ? result : undefined);
  const model = result ? modelIndex(result, preferences.model) : 0;
  const around = aroundOf(state);
  return (
    <main class={status.is === 'failed' && result ? 'stale' : undefined}>
      <Header state={state} onPick={setPicking} />
      <Notices state={state} onPick={setPicking} isPicking={picking !== undefined} />
      {picking && preview && (
        <Picker state={state} preview={preview} field={picking} onDone={() => setPicking(undefined)} />
      )}
      {plots && binary && plots.models.length === binary.models.length && (
        <BinaryView
          key={binary.positive}
          result={binary}
          plots={plots}
          model={model}
          label={focused?.positive}
          around={around}
        />
      )}
      {plots && result && result.task !== 'binary' && (
        <ClassesView result={result} plots={plots} model={model} hidden={focused !== undefined} around={around} />
      )}
    </main>
  );
}
