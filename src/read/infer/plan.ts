import type { Choices } from '../../shared/choices';
import { Refusal, type Problem } from '../../shared/problem';
import { quote } from '../../shared/text';
import type { Field } from '../field';
import { doubtBatches, refuseBatches } from './batches';
import { findClassScores, groupOf, loneGroup, type Group } from './groups';
import { CHOOSE_SCORE, CHOOSE_TRUTH } from './guess';
import { isNamed } from './kinds';
import { findModels, findPredicted, type Models } from './models';
import { fieldsIn, findMultilabel, type MultilabelColumns } from './multilabel';
import { findField, partsNamed, requireField } from './names';
import { findTruth, notClassification } from './truth';

/** Which column is what. */
export type Plan = (ClassColumns | ({ readonly kind: 'multilabel' } & MultilabelColumns)) & {
  readonly weight: Field | undefined;
  readonly count: Field | undefined;
  readonly doubts: readonly Problem[];
};

/** One class a row. How many classes there are is known only once the columns are read. */
export interface ClassColumns extends Models {
  readonly kind: 'classes';
  readonly truth: Field;
  /** The file's first predicted labels, evaluated or not. They tell its threshold, and what its score is of. */
  readonly reference: Field | undefined;
}

export interface Files {
  readonly predictions: readonly Field[];
  readonly labels: readonly Field[] | undefined;
  /** The fields that pair the two files, which have no other job. */
  readonly ids: readonly Field[];
}

export function planColumns({ predictions, labels, ids }: Files, choices: Choices): Plan {
  const all = [...predictions, ...(labels ?? [])];
  const [weight, count] = (['weight', 'count'] as const).map((what) => {
    const name = choices[what];
    if (name === '') return undefined;
    if (name !== undefined) return requireField(all, name, { kind: 'choose', what });
    return all.find((field) => isNamed(field, what === 'weight' ? 'sample weight' : 'row count'));
  });
  const isId = ({ name, place }: Field) => ids.some((id) => id.name === name && id.place.table === place.table);
  const isFree = (field: Field) => field !== weight && field !== count && !isId(field);
  const beside = predictions.filter(isFree);
  const search = { candidates: labels?.filter(isFree) ?? beside, beside, apart: labels !== undefined };

  refuseBatches(search, choices.truth);
  const multilabel = findMultilabel(search, choices);
  if (multilabel) {
    const doubt = choices.truth === undefined ? doubtBatches(multilabel.truth, search) : undefined;
    return { kind: 'multilabel', ...multilabel, weight, count, doubts: doubt ? [doubt] : [] };
  }

  const givenPredicted = choices.predicted?.map((name) => requireField(predictions, name, CHOOSE_SCORE.fix)) ?? [];
  const givenScores = choices.score?.map((name) => scoresNamed(predictions, name)) ?? [];
  const taken = new Set([...givenPredicted, ...givenScores.flatMap(({ fields }) => fields)]);
  const truth =
    choices.truth === undefined
      ? findTruth({ ...search, candidates: search.candidates.filter((field) => !taken.has(field)) })
      : { found: givenTruth(labels ?? predictions, choices.truth) };
  if (taken.has(truth.found)) {
    throw new Refusal(
      'bad-option',
      `${quote(truth.found.name)} cannot be both the truth and a prediction; choose another column.`,
      CHOOSE_SCORE,
    );
  }

  const free = beside.filter((field) => field !== truth.found);
  const models =
    taken.size > 0
      ? { found: { scores: joinClassScores(givenScores, truth.found), predicted: givenPredicted } }
      : findModels(free, truth.found, search.apart);
  const { scores, predicted } = models.found;
  const scored = new Set(scores.flatMap(({ fields }) => fields));
  const others = free.filter((field) => !taken.has(field) && !scored.has(field));
  const unchosen = predicted.length > 0 ? [] : findPredicted(others, truth.found, scores, search.apart);
  // Of several models' labels, those named like the chosen score are its own.
  const isOwn = ({ stem }: Field) => stem === scores.at(0)?.fields[0].stem;
  const reference = predicted.at(0) ?? unchosen.find(isOwn) ?? unchosen.at(0);
  const doubts = [truth.doubt, models.doubt].filter((doubt) => doubt !== undefined);
  return { kind: 'classes', truth: truth.found, scores, predicted, reference, weight, count, doubts };
}

/** The columns to read for a plan, and as what. */
export function columnsOf(plan: Plan): { numbers: Field[]; texts: Field[] } {
  const numbers = [...plan.scores.flatMap(({ fields }) => fields), plan.weight, plan.count];
  const texts = [...truthFields(plan), plan.kind === 'classes' ? plan.reference : undefined, ...predictedFields(plan)];
  return {
    numbers: numbers.filter((field) => field !== undefined),
    texts: texts.filter((field) => field !== undefined),
  };
}

/** One field, or with several labels perhaps one for each. */
export function truthFields(plan: Plan): readonly Field[] {
  return plan.kind === 'classes' ? [plan.truth] : fieldsIn(plan.truth);
}

export function predictedFields(plan: Plan): readonly Field[] {
  return plan.kind === 'classes' ? plan.predicted : plan.predicted.flatMap(fieldsIn);
}

function givenTruth(fields: readonly Field[], name: string): Field {
  const truth = requireField(fields, name, CHOOSE_TRUTH.fix);
  if (truth.isContinuous && truth.levels.length > 2) throw notClassification(truth);
  return truth;
}

/** A column, a list or an object of scores, or a set of class scores by the name that Cutoff shows for it. */
function scoresNamed(fields: readonly Field[], name: string): Group {
  const field = findField(fields, name);
  if (field) return loneGroup(field);
  const parts = partsNamed(fields, name);
  if (parts.length > 1) return groupOf(parts);
  const prefixed = fields.filter((other) => other.kind === 'number' && other.name.includes(name));
  const set = [...findClassScores(fields, []), ...(prefixed.length > 1 ? [groupOf(prefixed)] : [])].find(
    (group) => group.name === name,
  );
  return set ?? loneGroup(requireField(fields, name, CHOOSE_SCORE.fix));
}

/** `--score p_cat --score p_dog --score p_fox` is one model. */
function joinClassScores(groups: readonly Group[], truth: Field): readonly Group[] {
  const sets = findClassScores(
    groups.flatMap(({ fields }) => (fields.length === 1 ? fields : [])),
    truth.levels,
  );
  const inSet = new Set(sets.flatMap(({ fields }) => fields));
  return [...sets, ...groups.filter(({ fields }) => !inSet.has(fields[0]))];
}
