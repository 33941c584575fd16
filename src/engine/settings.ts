import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { brokenLink, constantNamed, correctLink } from '../config/code/constants';
import { settingsFor } from '../config/find';
import { NO_SETTINGS, type Settings } from '../config/settings';
import { Budget } from '../read/budget';
import { captureRevision } from '../read/files/revision';
import { LINK_KEYS, type CodeConstant, type CodeLink, type LinkKey } from '../shared/code-link';
import type { BaseSource } from '../shared/compared-files';
import type { EvaluateOptions, OptionName, ReadOptions } from '../shared/options';
import { override } from '../shared/override';
import { hasBandGoal, withPolicy } from '../shared/policy-rules';
import { problem, type Problem } from '../shared/problem';
import { quote } from '../shared/text';
import { hasGoal, hasRule, withNamedRule, withRules, type PolicyRules } from '../shared/threshold-rules';
import type { FileSource } from './evaluated-file';
import type { FileVersion } from './file-version';

// Which settings a file is read and evaluated with, on its own or as a base. The user's options override them all.

/** What `cutoff.json` and the linked code say about a file. `onDependency` is told of each before it is parsed. */
export async function settleFile(
  path: string,
  version?: FileVersion,
  onDependency?: (path: string) => void,
): Promise<Settings> {
  const written = (await version?.settingsFor(path)) ?? (await settingsFor(path, onDependency));
  for (const linked of linkedPaths(written)) onDependency?.(linked);
  return withLinkedNumbers(written, version);
}

export function linkedPaths(settings: Settings): string[] {
  return [...new Set(LINK_KEYS.flatMap((key) => settings[key]?.path ?? []))];
}

/**
 * A base is read like the candidate where its own settings are silent, and measured at the same k and IoU, because a
 * direction or a filter that applied to only one side would decide the verdict.
 *
 * A commit keeps the policy and the rows that it shipped with, even if it had no settings. A save has the candidate's. Another
 * file has its own rules, under any goal that is pinned for the candidate, so that both are tuned in the same way.
 */
export async function settleBase(
  { settings: ofCandidate, request }: FileSource,
  source: BaseSource,
  version: FileVersion | undefined,
): Promise<{ settings: Settings; readOptions: ReadOptions }> {
  const over = (inherited: ReadOptions, { readOptions }: Settings) =>
    override(override(inherited, readOptions), request.readOptions);
  if (source.kind === 'file') {
    const settings = await settleFile(source.path);
    const { top, iou, perClass, dateOrder } = ofCandidate.options;
    const options = withPolicy(
      withGoalOf(ofCandidate.options, settings.options),
      policyOfFile(ofCandidate.options, settings.options),
    );
    return {
      settings: { ...settings, options: { dateOrder, ...options, top, iou, perClass } },
      // A validation file holds one model's scores, so it says nothing about another model's threshold.
      readOptions: { ...over(ofCandidate.readOptions, settings), tuneOn: settings.readOptions.tuneOn },
    };
  }
  const isSave = source.kind === 'save';
  const written = isSave ? ofCandidate : ((await version?.settingsFor(request.path)) ?? NO_SETTINGS);
  const shipped = await withLinkedNumbers(written, version);
  // The prevalence and the validation file decide where a goal is met, so they come with it.
  const tuning = hasGoal(shipped.options) || hasBandGoal(shipped.options) ? shipped : undefined;
  const { prevalence } = (tuning ?? ofCandidate).options;
  const { model, perClass, dateColumn = ofCandidate.options.dateColumn } = shipped.options;
  const measured = withPolicy(
    { ...ofCandidate.options, prevalence, model, perClass },
    { ...shipped.options, dateColumn },
  );
  const readOptions = {
    ...over(isSave ? ofCandidate.readOptions : inheritedByCommit(ofCandidate.readOptions, shipped), shipped),
    ...(tuning && { tuneOn: request.readOptions.tuneOn }),
  };
  const inputs = [readOptions.labels, readOptions.classNames, ...linkedPaths(shipped), ...(request.pooled ?? [])];
  return {
    settings: {
      ...shipped,
      options: withRules(measured, shipped.options),
      problems: [...shipped.problems, ...(version && !isSave ? await missingFrom(version, inputs) : [])],
    },
    readOptions,
  };
}

/**
 * A commit takes from today's settings only what it needs to be read at all. A filter or a weight that was added since
 * could hide the hard rows on both sides. If the commit has settings of its own, they also say what its predictions mean.
 */
function inheritedByCommit(ofCandidate: ReadOptions, shipped: Settings): ReadOptions {
  const ofRows: OptionName[] = ['where', 'weight', 'aggregate', 'minGrade', 'selfHits', 'tuneOn'];
  const ofMeaning: OptionName[] = [
    'lowerIsPositive',
    'map',
    'offsetUnit',
    'spanEnds',
    'boxFormat',
    'classOffset',
    'classByPosition',
  ];
  const withheld = shipped.path === undefined ? ofRows : [...ofRows, ...ofMeaning];
  return { ...ofCandidate, ...Object.fromEntries(withheld.map((name) => [name, undefined])) };
}

/** A warning for each file that a commit lacks, and for which today's is read instead. */
async function missingFrom(version: FileVersion, paths: readonly (string | undefined)[]): Promise<Problem[]> {
  const problems: Problem[] = [];
  for (const path of paths) {
    if (!path || (await version.has(path))) continue;
    const message = `This version has no ${quote(basename(path))}, so today's is used, which may have changed since.`;
    problems.push(problem('missing-from-commit', message));
  }
  return problems;
}

function withGoalOf({ goal, goals = [], confidence, prevalence }: EvaluateOptions, base: EvaluateOptions) {
  const keepsRules =
    goal === undefined || (base.goal === goal && base.confidence === confidence && base.prevalence === prevalence);
  const general = keepsRules ? base : withRules({ ...base, prevalence }, { goal, confidence });
  return goals.reduce((options, [name, text]) => withNamedRule(options, name, text), general);
}

/**
 * Another file keeps a band or segments of its own, and otherwise has the candidate's. Beside a threshold of its own it takes
 * only goals, because the candidate's numbers were chosen for another threshold.
 */
function policyOfFile(ofCandidate: EvaluateOptions, ofFile: EvaluateOptions): PolicyRules {
  const dateColumn = ofFile.dateColumn ?? ofCandidate.dateColumn;
  if ((ofFile.review ?? ofFile.thresholdBy) !== undefined) return { ...ofFile, dateColumn };
  if (!hasRule(ofFile)) return { ...ofCandidate, reviewCode: undefined, dateColumn };
  return {
    review: hasBandGoal(ofCandidate) ? ofCandidate.review : undefined,
    thresholdBy: hasGoal(ofCandidate) ? ofCandidate.thresholdBy : undefined,
    dateColumn,
  };
}

/** What ships are the numbers in the code, so they displace the pinned rules. */
async function withLinkedNumbers(written: Settings, version: FileVersion | undefined): Promise<Settings> {
  const settings = await withCodeThreshold(written, version);
  const { reviewFrom: link, options } = settings;
  if (!link) return settings;
  const { value, line } = await linkedConstant(link, 'reviewFrom', version);
  return {
    ...settings,
    displacedBand: options.review,
    options: { ...options, review: value, reviewCode: { ...link, line } },
  };
}

/** The code has one number for all rows, so it displaces thresholds by segment too. */
async function withCodeThreshold(settings: Settings, version: FileVersion | undefined): Promise<Settings> {
  const { thresholdFrom: link, options } = settings;
  if (!link) return settings;
  const { value, line } = await linkedConstant(link, 'thresholdFrom', version);
  const rules = link.model === undefined ? { threshold: value } : withNamedRule(options, link.model, value);
  const { goal, goals, confidence, thresholdBy } = options;
  const message = `The thresholds by ${quote(thresholdBy ?? '')} in cutoff.json have no effect, because ${quote(link.name)} in ${quote(basename(link.path))} is one threshold for all rows; remove "thresholdBy" or "thresholdFrom".`;
  const shared = { ...options, thresholdBy: undefined, segmentThresholds: undefined };
  return {
    ...settings,
    displacedGoal: { goal, goals, confidence },
    options: withRules(shared, { ...rules, code: { ...link, line } }),
    problems: thresholdBy ? [...settings.problems, problem('unused-option', message)] : settings.problems,
  };
}

/** An earlier version has the number of its own code, if it has that file. */
async function linkedConstant(link: CodeLink, key: LinkKey, version: FileVersion | undefined): Promise<CodeConstant> {
  const { path, name } = link;
  const earlier = await version?.revisionOf(path, { budget: new Budget(), copyBytes: Infinity });
  if (!earlier && !existsSync(path))
    throw brokenLink(link, key, `that file does not exist; ${correctLink(key)}`, { code: 'unreadable' });
  const bytes = earlier?.files[0].bytes ?? (await captureRevision(path)).files[0].bytes;
  if (!bytes) throw brokenLink(link, key, 'that file is too large; link a smaller one');
  return constantNamed(path, bytes.toString(), name, key);
}
