import type { Dataset } from '../../../dataset/dataset';
import { holdsDates } from '../../../infer/dates';
import type { Field } from '../../../infer/field';
import { findId } from '../../../infer/ids';
import { isNamedTruth, isRowNumber, predictionNameEvidence } from '../../../infer/kinds';
import { isCalled, mentions, splitName } from '../../../infer/vocabulary';
import { cellText } from '../../../read/cells/text';
import { TAGS_COLUMN } from '../../../shared/corrections';
import { isDate, parseFilter } from '../../../shared/filter';
import { wordsIn } from '../../../shared/words';

/** A column that may be searched, with what it holds. */
export interface SearchedField {
  readonly field: Field;
  readonly holds: 'values' | 'numbers' | 'dates' | 'texts' | 'lists';
}

/** A column of numbers with more values than this is cut into ranges. */
const FEW_NUMBERS = 12;

/** Words for what is known only once the prediction has been made or judged. */
const DERIVED_WORDS = new Set(
  `correct correctness incorrect wrong hit hits error errors err mistake loss logloss nll residual entropy uncertainty certainty
  accuracy acc tp fp fn tn misclassified pass passed fail failed match matches matched agree agrees agreement em f1 ndcg mrr iou
  bleu rouge reward grade judgement judgment explanation rationale reasoning perplexity suspect`.split(/\s+/),
);

/** The columns that neither their role nor their name rules out, in the order of the file. */
export function searchedFields(dataset: Dataset, id: string | undefined): SearchedField[] {
  const { tables, roles, ids = [], weight, count, grouping, modelColumn } = dataset;
  const { truth, scores, predicted, otherLabels, hiddenInLists } = roles;
  const inUse = [...truth, ...scores, ...predicted, ...otherLabels, ...hiddenInLists, ...ids];
  const used = [...inUse, findId(tables.predictions.fields), weight, count, grouping?.field].flatMap(
    (field) => field?.name ?? [],
  );
  const taken = new Set([...used, id, modelColumn, TAGS_COLUMN]);
  return tables.fields.flatMap((field) => {
    // A filter finds the first column of a name, so a labels file's column of the same name cannot be asked for.
    const isTaken = taken.has(field.name);
    taken.add(field.name);
    if (isTaken || field.place.list || field.classReading || isNamedDerived(field)) return [];
    const holds = parseFilter(`${field.name}=x`)?.column === field.name ? contentOf(field) : undefined;
    return holds ? { field, holds } : [];
  });
}

function isNamedDerived(field: Field): boolean {
  const words = splitName(field.name);
  // A name such as `credit_score` may be a feature's, so its values decide.
  const isPrediction = predictionNameEvidence(field).some((evidence) => evidence !== 'everyday-word');
  return (
    isPrediction ||
    (isNamedTruth(field) && (field.stem === '' || field.hasRole('label'))) ||
    words.some((word) => DERIVED_WORDS.has(word)) ||
    (mentions(field.name, 'reply', 'answer') && !words.some((word) => /^(time|latency|ms|seconds)$/.test(word))) ||
    mentions(field.name, 'algorithm') ||
    (['passFlag', 'answerScore'] as const).some((name) => isCalled(field.name, name))
  );
}

function contentOf(field: Field): SearchedField['holds'] | undefined {
  const texts = field.cells.map((cell) => cellText(cell).trim()).filter((text) => text !== '');
  const first = texts.slice(0, 200);
  if (field.kind === 'empty' || isRowNumber(field)) return undefined;
  // Lists of objects or of fractions hold spans, boxes or embeddings.
  if (field.kind === 'list') return first.some((text) => /\{|\[\s*\[|\d\.\d{3}/.test(text)) ? undefined : 'lists';
  const distinct = new Set(texts).size;
  const recur = distinct <= texts.length / 2;
  const isId = field.hasRole('id', 'index') || mentions(field.words.at(-1) ?? '', 'numbering');
  if (field.kind === 'number') {
    if (!field.isContinuous && distinct <= FEW_NUMBERS) return 'values';
    const holdsCodes = !field.isContinuous && (isId || first.some((text) => /^0\d/.test(text)));
    return holdsCodes ? (recur ? 'values' : undefined) : 'numbers';
  }
  // Filters compare only dates that start with the year.
  if (distinct > FEW_NUMBERS && first.some(isDate) && holdsDates(field)) return 'dates';
  const sentences = first.filter((text) => /[\s\p{sc=Han}]/u.test(text) && wordsIn(text.slice(0, 200)).length > 2);
  if (sentences.length > first.length / 3 && (distinct > 2 * FEW_NUMBERS || !recur) && !holdsDates(field))
    return 'texts';
  return recur ? 'values' : undefined;
}
