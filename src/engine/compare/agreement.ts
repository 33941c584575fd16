import { keyOf } from '../../read/cells/label';
import type { MulticlassTask, MultilabelTask } from '../../read/task/task';
import { sideOf } from '../../read/words';
import { Refusal } from '../../shared/problem';
import { quote } from '../../shared/text';
import { rowsAt, type Alignment } from './alignment';
import type { Entrant } from './contest';

// Whether two files are about the same thing: the same kind of task, and the same truth row by row.

export type ClassesTask = MulticlassTask | MultilabelTask;

/** The classes of two files in one list, and the place there of each file's own. */
export function mergeClasses(tasks: readonly ClassesTask[]): { classes: string[]; places: number[][] } {
  // A file that has two classes which differ only in case means them to differ.
  const caseMatters = tasks.some(({ classes }) => new Set(classes.map(keyOf)).size < classes.length);
  const known = new Map<string, number>();
  const classes: string[] = [];
  const places = tasks.map((task) =>
    task.classes.map((label) => {
      const key = caseMatters ? label : keyOf(label);
      if (!known.has(key)) known.set(key, classes.push(label) - 1);
      return known.get(key) ?? 0;
    }),
  );
  return { classes, places };
}

/** The two sides' tasks where they have several classes and none is open; otherwise none. */
export function classesTasks(entrants: readonly Entrant[], focus: string | undefined): ClassesTask[] {
  return entrants.flatMap(({ evaluation: { dataset } }) =>
    dataset.task.kind === 'binary' || focus !== undefined ? [] : dataset.task,
  );
}

export function isSameClass(a: string, b: string): boolean {
  return keyOf(a) === keyOf(b) || (sideOf(keyOf(a)) !== 0 && sideOf(keyOf(a)) === sideOf(keyOf(b)));
}

export function checkComparable(base: Entrant, candidate: Entrant, focus: string | undefined): void {
  const [a, b] = [base, candidate].map(({ evaluation }) => evaluation.dataset.task);
  const refuse = (cause: string) =>
    new Refusal(
      'not-comparable',
      `${quote(base.name)} and ${quote(candidate.name)} cannot be compared, because ${cause}.`,
      { fix: { kind: 'choose', what: 'positive' } },
    );
  if (a.kind !== b.kind) throw refuse(`one is ${a.kind} and the other ${b.kind}; choose one class for both`);
  if (a.kind === 'binary' && b.kind === 'binary' && !isSameClass(a.positive, b.positive)) {
    throw refuse(`their positive classes are ${quote(a.positive)} and ${quote(b.positive)}; choose one for both`);
  }
  if (focus !== undefined && !base.evaluation.hasBinary(focus)) throw refuse(`only one has the class ${quote(focus)}`);
}

/** Unpairs the rows whose truth or weight differs. Rows paired by position that agree only by chance are other rows. */
export function withSameTruth(
  entrants: readonly Entrant[],
  { partners: paired, by }: Alignment,
  focus: string | undefined,
) {
  if (by === 'same-file') return { partners: paired, relabelled: 0, isCoincidence: false };
  const [base, candidate] = entrants.map(({ evaluation }) => evaluation.dataset);
  const partners = paired.map((partner, row) =>
    partner >= 0 && (base.weighting?.values[partner] ?? 1) !== (candidate.weighting?.values[row] ?? 1) ? -1 : partner,
  );
  const disagreement = { seen: 0, byChance: 0 };
  for (const [ofBase, ofCandidate] of truthColumns(entrants, focus)) {
    const shares = new Map<number, number>();
    let rows = 0;
    for (let row = 0; row < paired.length; row++) {
      if (paired[row] < 0) continue;
      rows++;
      if (by === 'position') shares.set(ofCandidate[row], (shares.get(ofCandidate[row]) ?? 0) + 1);
      if (ofBase[paired[row]] === ofCandidate[row]) continue;
      partners[row] = -1;
      disagreement.seen++;
    }
    disagreement.byChance += [...shares.values()].reduce((sum, count) => sum + count * (1 - count / rows), 0);
  }
  const relabelled = paired.reduce(
    (sum, partner, row) => sum + (partner >= 0 && partners[row] < 0 ? rowsAt(candidate, row) : 0),
    0,
  );
  return { partners, relabelled, isCoincidence: by === 'position' && disagreement.seen > disagreement.byChance / 2 };
}

/** The two files' truths in the same codes: one pair of columns, or one for each label. */
function* truthColumns(
  entrants: readonly Entrant[],
  focus: string | undefined,
): Generator<ArrayLike<number>[], void, void> {
  const tasks = classesTasks(entrants, focus);
  if (tasks.length === 0) return yield entrants.map(({ evaluation }) => evaluation.binaryOf(focus).task.truth);
  const { classes, places } = mergeClasses(tasks);
  const single = tasks.flatMap((task, side) =>
    task.kind === 'multiclass' ? [task.truth.map((index) => (index < 0 ? index : places[side][index]))] : [],
  );
  if (single.length > 0) return yield single;
  for (let label = 0; label < classes.length; label++) {
    yield tasks.map((task, side) =>
      places[side].includes(label)
        ? task.binary(places[side].indexOf(label)).truth
        : new Uint8Array(entrants[side].evaluation.dataset.joined.predictions.rows),
    );
  }
}
