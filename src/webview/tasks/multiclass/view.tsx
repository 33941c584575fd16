import type { PerClassResult } from '../../../shared/result';
import { quote } from '../../../shared/text';
import { Accuracy } from '../../ui/accuracy';
import { PerClassBody, perClassTruthText } from '../per-class/body';
import type { BodyProps, TaskView } from '../task-view';
import { ConfusionTab } from './confusion-tab';

export const multiclassView: TaskView<PerClassResult<'multiclass'>> = {
  Body: MulticlassBody,
  truthText: (result, model) => perClassTruthText(result, model, 'classes'),
  classesNoun: 'classes',
  inlineProblems: ['below-baseline'],
};

function MulticlassBody(props: BodyProps<PerClassResult<'multiclass'>>) {
  const { result, model, plots } = props;
  const own = result.models[model];
  const commonest = own.classes.reduce((best, other) => (other.support > best.support ? other : best));
  return (
    <PerClassBody
      {...props}
      noun="class"
      tableTitle="Classes"
      errorsTab={() => <ConfusionTab result={own} model={model} revision={plots.key} />}
    >
      <Accuracy accuracy={own.accuracy} baseline={result.baseline} commonest={quote(commonest.label)} />
    </PerClassBody>
  );
}
