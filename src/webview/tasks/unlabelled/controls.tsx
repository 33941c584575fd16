import { describeGoal, parseGoal } from '../../../shared/goal';
import { THRESHOLD_SOURCES } from '../../../shared/remarks';
import type { UnlabelledModelResult, UnlabelledResult } from '../../../shared/result';
import { fileName, quote, thresholdText } from '../../../shared/text';
import type { ModelPlot } from '../../../shared/view';
import { useChoose, useHost } from '../../host';
import { PinButton, UnpinLink } from '../../threshold/pin';
import { useShownRules } from '../../threshold/shown-rules';
import type { PolicyControl } from '../../threshold/use-policy';
import type { ThresholdControl } from '../../threshold/use-threshold';
import { Link } from '../../ui/link';
import { NumberBar } from '../../ui/number-box';
import type { BodyProps } from '../task-view';

interface Props extends BodyProps<UnlabelledResult> {
  readonly plot: ModelPlot;
  /** The volumes at the thresholds on screen. */
  readonly current: UnlabelledModelResult;
  readonly control: ThresholdControl;
  readonly policy: PolicyControl;
}

/** The threshold and the band as numbers, and where they came from. */
export function PolicyControls({ control, policy, plot, current, result, model, context }: Props) {
  const { isLive } = useHost();
  const choose = useChoose();
  const { threshold, review, thresholdBy, thresholdSource } = current;
  const state = useShownRules(context.layers, result, model, [{ model, value: threshold }]);
  const { tuneOn } = result.reading;
  const goal = current.goal?.reached && parseGoal(current.goal.text, current.goal.confidence);
  const source = goal
    ? `meets the goal of ${describeGoal(goal)}${tuneOn ? ` on ${fileName(tuneOn)}` : ''}`
    : `is ${THRESHOLD_SOURCES[thresholdSource]}`;
  // A new band is as large as the flagged rows.
  const { tp, thresholds } = plot.curve;
  const startingEnd = thresholds.at(tp.findIndex((taken) => taken >= 2 * current.flagged));
  const wanted = 'Type a number, such as 0.5';
  return (
    <>
      <NumberBar id="threshold" label="Threshold" value={threshold} onCommit={control.set} wanted={wanted}>
        {isLive && <PinButton state={state} />}
      </NumberBar>
      {review && isLive && (
        <NumberBar
          id="review-from"
          label="Review from"
          value={review.threshold}
          onCommit={policy.handle.set}
          wanted={wanted}
        />
      )}
      <p class="hint source">
        This threshold {source}. {thresholdBy && `Some values of ${quote(thresholdBy)} have their own. `}
        {review && !isLive && `The review band starts at ${thresholdText(review.threshold)}. `}
        {isLive && (
          <>
            <UnpinLink state={state} />{' '}
            {current.goal && <Link sends={{ type: 'choose-file', option: 'tuneOn' }}>Tune on another file…</Link>}{' '}
            <button class="link" onClick={() => policy.handle.set(policy.rule ? undefined : startingEnd)}>
              {policy.rule ? 'Remove the band' : 'Add a review band'}
            </button>{' '}
            <button class="link" onClick={() => choose({ noTruth: false, task: undefined })}>
              Read it with labels
            </button>
          </>
        )}
      </p>
    </>
  );
}
