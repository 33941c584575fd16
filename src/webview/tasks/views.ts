import type { ResultByKind } from '../../shared/result';
import type { TaskKind } from '../../shared/task-kinds';
import { binaryView } from './binary/view';
import { detectionView } from './detection/view';
import { multiclassView } from './multiclass/view';
import { multilabelView } from './multilabel/view';
import { outcomesView } from './outcomes/view';
import { rankingView } from './ranking/view';
import { spansView } from './spans/view';
import type { TaskView } from './task-view';
import { unlabelledView } from './unlabelled/view';

export const VIEWS: { readonly [Kind in TaskKind]: TaskView<ResultByKind[Kind]> } = {
  binary: binaryView,
  multiclass: multiclassView,
  multilabel: multilabelView,
  ranking: rankingView,
  spans: spansView,
  detection: detectionView,
  outcomes: outcomesView,
  unlabelled: unlabelledView,
};

export function viewOf<Kind extends TaskKind>(
  result: ResultByKind[Kind] & { readonly task: Kind },
): TaskView<ResultByKind[Kind]> {
  return VIEWS[result.task];
}
