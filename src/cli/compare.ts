import { evaluateBeside } from '../engine/beside';
import type { Entrant } from '../engine/compare/contest';
import { Match } from '../engine/compare/match';
import type { Evaluation } from '../engine/evaluation';
import { pairingProblems, type Comparison } from '../shared/comparison';
import type { Result } from '../shared/result';
import { quote } from '../shared/text';
import type { Options } from './arguments';
import { comparisonText, standingsText } from './comparison-text';
import { evaluateFile, resultOf, succeeded } from './files';
import type { Output } from './output';
import { about, badOption, inFile } from './problems';
import { slicesText } from './slices-text';

/** The first model against each other one: those of one file, or the first of each of several. */
export async function compareCommand(options: Options): Promise<Output> {
  const { files, decision } = options;
  if (files.length === 0) throw badOption('Name a file with several models, or several files.');
  const several = files.length > 1;
  const evaluations: Evaluation[] = [];
  for (const file of files) {
    const first = evaluations.at(0);
    const reading = first
      ? evaluateBeside({ ...options, path: files[0] }, first, file).then(succeeded)
      : evaluateFile(file, options);
    evaluations.push(await about(several ? file : undefined, reading));
  }
  const results = await Promise.all(evaluations.map((evaluation) => resultOf(evaluation, options)));

  const entrants: Entrant[] = several
    ? evaluations.map((evaluation, index) => ({ name: files[index], evaluation, model: 0 }))
    : results[0].models.map(({ name }, model) => ({ name, evaluation: evaluations[0], model }));
  if (entrants.length < 2)
    throw badOption(`${quote(files[0])} has only one model; name a second file to compare it with.`);
  const comparisons: Comparison[] = [];
  for (const candidate of entrants.slice(1)) {
    const match = await Match.of(entrants[0], candidate, { id: candidate.evaluation.origin.id });
    comparisons.push(await match.compare([decision, decision]));
  }

  const models: readonly Result['models'][number][] = several
    ? results.map((result, index) => ({ ...result.models[0], name: files[index] }))
    : results[0].models;
  const own = results.flatMap(({ problems }, index) =>
    problems.map((found) => (several ? inFile(files[index], found) : found)),
  );
  return {
    text: [standingsText(models), ...comparisons.map(comparisonText), ...slicesText(models)].join('\n\n'),
    json: { ...results[0], models, comparisons },
    problems: [...own, ...comparisons.flatMap(pairingProblems)],
  };
}
