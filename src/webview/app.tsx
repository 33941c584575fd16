import { useEffect, useState } from 'preact/hooks';
import type { PanelState } from '../shared/messages';
import type { PickerField } from '../shared/problem';
import { modelIndex, type Result } from '../shared/result';
import { RunNameContext, runNamer } from './compare/run-name';
import { Header } from './header';
import { PreferencesContext } from './host';
import { Notices } from './notices';
import { Picker } from './reading/picker';
import { questionOf } from './reading/question';
import { UnsavedNotice } from './review/unsaved-notice';
import { ReviewContext, useReview } from './review/use-review';
import { tabContextOf } from './tab-context';
import type { BodyProps } from './tasks/task-view';
import { viewOf } from './tasks/views';
import { NO_OFFERED_COLUMNS, OfferedColumnsContext } from './threshold/offered-columns';

export function App({ state }: { state: PanelState }) {
  const { status, result, focused, plots, preview, preferences } = state;
  const [picking, setPicking] = useState<PickerField>();

  // With no result to show and no readings to offer, a question opens the picker, which stays until the user is done.
  const question = result || (status.is === 'failed' && status.problem.readings) ? undefined : questionOf(status);
  useEffect(() => setPicking((open) => open ?? question), [question]);
  // A labels file that gives a result leaves nothing to ask.
  const labels = result?.reading.labels;
  useEffect(() => setPicking((open) => (labels === undefined ? open : undefined)), [labels]);

  const model = result ? modelIndex(result, preferences.model) : 0;
  const context = tabContextOf(state);
  const review = useReview(state);
  return (
    <PreferencesContext.Provider value={preferences}>
      <OfferedColumnsContext.Provider
        value={{ ...(preview ?? NO_OFFERED_COLUMNS), isReading: status.is === 'reading' }}
      >
        <RunNameContext.Provider value={runNamer(context.fileName, context.compared)}>
          <ReviewContext.Provider value={review}>
            <main class={`${status.is === 'failed' && result ? 'stale' : ''} ${preferences.isFolded ? 'folded' : ''}`}>
              <Header state={state} onPick={setPicking} />
              <Notices state={state} onPick={setPicking} isPicking={picking !== undefined} />
              {review && <UnsavedNotice writer={review.writer} />}
              {picking && preview && (
                <Picker state={state} preview={preview} field={picking} onDone={() => setPicking(undefined)} />
              )}
              {plots && focused && (
                <TaskBody
                  result={focused}
                  plots={plots}
                  model={model}
                  label={focused.positive}
                  remark={result && viewOf(result).openClassRemark?.(result, model, focused.positive ?? '')}
                  context={context}
                />
              )}
              {plots && result && (
                <TaskBody
                  result={result}
                  plots={plots}
                  model={model}
                  hidden={focused !== undefined}
                  context={context}
                />
              )}
            </main>
          </ReviewContext.Provider>
        </RunNameContext.Provider>
      </OfferedColumnsContext.Provider>
    </PreferencesContext.Provider>
  );
}

function TaskBody(props: BodyProps<Result>) {
  const { Body } = viewOf(props.result);
  return <Body {...props} />;
}
