import { averagesOf } from '../core/averages';
import { confusionOf, countsByClass, weightByPlace } from '../core/confusion';
import { areasOf, type Areas } from '../core/curve';
import { rank } from '../core/ranking';
import type { MulticlassTask } from '../read/task/task';
import type { Weighting } from '../read/task/weights';
import type { ClassesModelResult } from '../shared/result';
import { quote } from '../shared/text';
import type { ClassCurve } from '../shared/view';
import { classCurve, classProblems, classResult, MOST_CURVES, type ClassesEvaluation } from './classes';

const DEFAULT_TOP = [2, 3, 5];

/** Ranks each class in turn and keeps only its areas, so memory does not grow with the number of classes. */
export async function evaluateMulticlass(
  task: MulticlassTask,
  weighting: Weighting | undefined,
  pause: (share: number) => Promise<void>,
): Promise<ClassesEvaluation> {
  const { classes, truth } = task;
  const weights = weighting?.values;
  const areas = task.models.map(() => new Map<number, Areas>());
  const curves = task.models.map((): ClassCurve[] => []);
  const scored = task.models.flatMap(({ scores }, model) => (scores ? [model] : []));
  for (let index = 0; scored.length > 0 && index < classes.length; index++) {
    await pause(index / classes.length);
    const binary = task.binary(index);
    for (const model of scored.filter((own) => binary.models[own].kind !== 'labels')) {
      const ranking = rank(binary.truth, binary.models[model].scores, weights);
      areas[model].set(index, areasOf(ranking));
      if (classes.length <= MOST_CURVES) curves[model].push(classCurve(classes[index], ranking));
    }
  }

  const models = task.models.map(({ name, predicted }, model): ClassesModelResult => {
    const cells = confusionOf(truth, predicted, classes.length, weights);
    const results = [...countsByClass(cells)].map(([index, counts]) =>
      classResult(classes[index], counts, areas[model].get(index)),
    );
    const averages = averagesOf(results);
    const confusion = cells.map((cell) => ({
      truth: classes[cell.truth],
      predicted: classes[cell.predicted],
      count: cell.count,
    }));
    return { name, accuracy: averages.micro.recall ?? 0, ...averages, classes: results, confusion };
  });
  const total = models[0].classes.reduce((sum, { support }) => sum + support, 0);
  const commonest = models[0].classes.reduce((best, own) => (own.support > best.support ? own : best));
  const baseline = { majorityAccuracy: commonest.support / total, randomAccuracy: 1 / classes.length };
  const problems = classProblems(models, baseline, quote(commonest.label));
  const places = task.models.map(({ scores }) => scores && weightByPlace(truth, scores, weights));

  return {
    curves,
    result({ given, pinned }) {
      const withTopK = models.map((model, index) => {
        const byPlace = places[index];
        if (!byPlace) return model;
        const top = given.top ?? pinned.top ?? DEFAULT_TOP.filter((k) => k < byPlace.length);
        const share = (k: number) => Math.min(1, byPlace.subarray(0, k).reduce((sum, weight) => sum + weight) / total);
        return { ...model, topKAccuracy: Object.fromEntries(top.map((k) => [k, share(k)])) };
      });
      return { task: 'multiclass', baseline, models: withTopK, problems };
    },
  };
}
