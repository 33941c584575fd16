import { useState } from 'preact/hooks';
import type { ClassesResult } from '../../shared/result';
import { quote } from '../../shared/text';
import type { Plots } from '../../shared/view';
import { Accuracy } from '../accuracy';
import type { Around } from '../around';
import { useCommonTabs } from '../common-tabs';
import { Figure } from '../figure';
import { Legend } from '../legend';
import { useLink } from '../link';
import { Tabs } from '../tabs';
import { ClassPlane } from './class-plane';
import { ClassTable } from './class-table';
import { ConfusionTab } from './confusion-tab';
import { LabelGoal } from './label-goal';
import { ClassesMoreTab } from './more-tab';

interface Props {
  readonly result: ClassesResult;
  readonly plots: Plots;
  readonly model: number;
  /** While one class is open this stays mounted, so that the way back leads to the same tab, order and search. */
  readonly hidden: boolean;
  readonly around: Around;
}

export function ClassesView({ result, plots, model, hidden, around }: Props) {
  const { isLive } = useLink();
  const own = result.models[model];
  const [pointed, setPointed] = useState<string>();
  const isMultilabel = result.task === 'multilabel';
  const noun = isMultilabel ? 'label' : 'class';
  const commonest = own.classes.reduce((best, other) => (other.support > best.support ? other : best));
  const revision = `${plots.key} ${own.classes.map(({ threshold }) => threshold).join()}`;
  const commonTabs = useCommonTabs(around, result.models, model, revision);
  return (
    <div class="view" hidden={hidden}>
      <section class="top" aria-label="The result over all classes">
        <div class="figures">
          <Figure name="Macro precision" value={own.macro.precision} meaning="how often a prediction is right" />
          <Figure name="Macro recall" value={own.macro.recall} meaning={`how much of a ${noun} is found`} />
          <Figure name="Macro F1" value={own.macro.f1} meaning="high only when both are high" />
        </div>
        <div class="caption">
          {result.models.length > 1 && <Legend names={result.models.map(({ name }) => name)} model={model} />}
          <span class="hint">Each point is a {noun}; macro is their plain mean.</span>
        </div>
        {!hidden && <ClassPlane classes={own.classes} curves={plots.classCurves[model]} pointed={pointed} />}
        {isMultilabel && isLive && !hidden && <LabelGoal result={result} model={model} />}
        <Accuracy
          name={isMultilabel ? 'Every label right' : 'Accuracy'}
          accuracy={own.accuracy}
          baseline={result.baseline}
          commonest={isMultilabel ? "each label's commonest answer" : quote(commonest.label)}
        />
      </section>
      <Tabs
        jump={around.jump}
        tabs={[
          [
            isMultilabel ? 'Labels' : 'Classes',
            () => <ClassTable classes={own.classes} noun={noun} onPoint={setPointed} />,
          ],
          own.confusion !== undefined && [
            'Errors',
            () => <ConfusionTab result={own} model={model} revision={plots.key} />,
          ],
          ...(hidden ? [] : commonTabs),
          ['More', () => <ClassesMoreTab result={result} model={model} />],
        ]}
      />
    </div>
  );
}
