import { settingsFor } from '../config/find';
import { saveSettings, type SaveRequest } from '../config/write';
import type { CodeLink, LinkKey } from '../shared/code-link';
import { minimumFor } from '../shared/goal-limit';
import type { PinRequest } from '../shared/messages';
import type { EvaluateOptions, OptionValues } from '../shared/options';
import { keepingRules, planPin, planUnpin, thresholdsIn, type ShownThreshold } from '../shared/pin';
import { givingPolicy, policyInForce } from '../shared/policy-rules';
import { badOption } from '../shared/problem';
import type { Preferences } from '../shared/state';
import { thresholdName, type ThresholdTarget } from '../shared/threshold-names';
import { goalOf, withNamedRule, type PolicyRules } from '../shared/threshold-rules';
import type { EvaluatedFile } from './evaluated-file';
import { effectivePolicy, withPolicyNumbers } from './pin-policy';
import { settleFile } from './settings';

/** What the user asks to write to `cutoff.json`. `save-choices` is for the read options alone. */
export type SaveAction = PinRequest | LinkAction | { readonly type: 'save-choices' | 'save-all-choices' };
export type LinkAction = ({ readonly type: 'link'; readonly link: CodeLink } | { readonly type: 'unlink' }) & {
  /** The default is the threshold's. */
  readonly key?: LinkKey;
};

export interface SaveChoices<Action = SaveAction> extends Pick<SaveRequest, 'folder'> {
  readonly preferences: Preferences;
  readonly action: Action;
}

/** What is left of the user's own choices. With them, every number stays as it was. */
export type LeftChoices = Pick<Preferences, 'readOptions' | 'options'>;

/**
 * Writes to `cutoff.json`. A threshold, a link or a limit would mean nothing for another model, or if the file were read
 * differently, so it takes the user's other choices with it.
 */
export async function saveChoices(
  file: EvaluatedFile,
  { folder, preferences, action }: SaveChoices,
): Promise<LeftChoices> {
  const { path } = file.source.request;
  const { predictions } = file;
  const model = file.modelIndex(preferences.model);
  const shown = 'shown' in action ? action.shown : [];
  const all = targetsOf(file, preferences.options, shown);
  const resolved = file.resolve(preferences.options);
  const usesPrevalence = all.some((target) => goalOf(resolved.ruleFor(target))?.prevalence !== undefined);
  const { saved, left } = movedChoices(file, preferences, action, usesPrevalence);
  const save = async (change: Change, options = left.options) => {
    const { policy } = change;
    const { options: written } = await settingsFor(path);
    // A number that comes from code is changed there, so what it displaces in `cutoff.json` stays as it is.
    const linkKey = change.link ? (change.linkKey ?? 'thresholdFrom') : undefined;
    const toWrite = policy && {
      ...policy,
      ...((linkKey === 'reviewFrom' || file.pinned.reviewCode) && { review: written.review }),
      ...(file.pinned.code && { thresholdBy: written.thresholdBy, segmentThresholds: written.segmentThresholds }),
    };
    await saveSettings({ file: path, folder, options: saved, ...change, policy: toWrite });
    const { options: pinned } = await settleFile(path);
    const kept =
      change.link === undefined ? options : keepingRules(left.options, [file.pinned, pinned], predictions, all);
    const wanted = policy ?? policyInForce(left.options, file.pinned);
    return { readOptions: left.readOptions, options: givingPolicy(kept, wanted, pinned) };
  };
  // One class of several has no policy.
  const policyUnder = (options: EvaluateOptions) =>
    predictions.positive === undefined && !predictions.lacksTruth ? undefined : effectivePolicy(file, options, all);
  const planFor = async (options: EvaluateOptions, targets: readonly ShownThreshold[]) =>
    (action.type === 'unpin' ? planUnpin : planPin)(
      options,
      (await settingsFor(path)).options,
      predictions,
      targets,
      all,
    );

  switch (action.type) {
    case 'save-choices':
      return save({});
    case 'save-all-choices':
      return save({ policy: policyUnder(left.options) });
    case 'save-limit': {
      const minimums = shown.map((target) => minimumFor(goalOf(resolved.ruleFor(target)), target.label));
      return save({ minimums: minimums.filter((minimum) => minimum !== undefined) });
    }
    case 'unlink':
      return save({ link: null, linkKey: action.key });
    case 'link': {
      const policy = policyUnder(left.options);
      refuseLink(action, policy, file);
      if (action.key !== 'reviewFrom') {
        const linked = all.some((target) => target.model !== model) ? predictions.models[model].name : undefined;
        return save({ link: { ...action.link, model: linked }, policy });
      }
      // A band ends at the threshold, so that is pinned with it.
      const upper = thresholdsIn(file.result(left.options)).filter((target) => target.model === model);
      const rules = file.pinned.code ? undefined : (await planFor(left.options, upper)).pinned;
      return save({ link: action.link, linkKey: action.key, policy, rules });
    }
    case 'pin':
    case 'pin-number':
    case 'unpin': {
      let { options } = left;
      if (action.type === 'pin-number') {
        options = withPolicyNumbers(file, options, shown[0].model);
        for (const target of shown)
          options = withNamedRule(options, thresholdName(predictions.models, target), target.value);
      }
      const [plan, policy] = [await planFor(options, shown), policyUnder(options)];
      if (action.type !== 'unpin' && policy?.thresholdBy && file.pinned.code)
        throw badOption(
          'Thresholds by segment cannot be pinned while a threshold of this file is linked to code; unlink it first.',
        );
      return save({ rules: plan.pinned, policy: policy && (action.type === 'unpin' ? null : policy) }, plan.given);
    }
  }
}

type Change = Pick<SaveRequest, 'rules' | 'policy' | 'link' | 'linkKey' | 'minimums'>;

function refuseLink(
  { link, key = 'thresholdFrom' }: LinkAction & { readonly link: CodeLink },
  policy: PolicyRules | undefined,
  { source: { settings } }: EvaluatedFile,
): void {
  const other = settings[key === 'reviewFrom' ? 'thresholdFrom' : 'reviewFrom'];
  if (other?.path === link.path && other.name === link.name)
    throw badOption('That number is the other end of the review band already; link another one.');
  if (key === 'thresholdFrom' && policy?.thresholdBy)
    throw badOption('Thresholds by segment are not one number; save the policy as JSON for your code to load.');
}

/** Changes a link through which the file cannot be read. It stays the link of the same model. */
export async function repairLink(
  path: string,
  { folder, preferences, action }: SaveChoices<LinkAction>,
): Promise<LeftChoices> {
  const { key: linkKey = 'thresholdFrom' } = action;
  const broken = (await settingsFor(path))[linkKey];
  const link = action.type === 'link' ? { ...action.link, model: broken?.model } : null;
  await saveSettings({ file: path, folder, options: {}, link, linkKey });
  return preferences;
}

/** Which of the user's choices, other than thresholds and goals, go to `cutoff.json` with an action. */
function movedChoices(
  file: EvaluatedFile,
  preferences: Preferences,
  { type }: SaveAction,
  goalUsesPrevalence: boolean,
): { saved: OptionValues; left: LeftChoices } {
  if (type === 'unpin' || type === 'unlink') return { saved: {}, left: preferences };
  if (type === 'save-choices') return { saved: preferences.readOptions, left: { ...preferences, readOptions: {} } };
  const { models } = file.predictions;
  const { iou, perClass, prevalence, dateOrder, ...rest } = preferences.options;
  const countsDays = file.source.ruleColumns.calendar !== undefined;
  const others = countsDays || !dateOrder ? rest : { ...rest, dateOrder };
  const model = models.length > 1 ? models[file.modelIndex(preferences.model)].name : undefined;
  return {
    saved: {
      ...preferences.readOptions,
      model,
      iou,
      perClass,
      ...(countsDays && { dateOrder }),
      ...(goalUsesPrevalence && { prevalence }),
    },
    left: { readOptions: {}, options: goalUsesPrevalence ? others : { ...others, prevalence } },
  };
}

/** Every threshold of the file. An open class of a multiclass file has one, although the file's own result has none. */
function targetsOf(
  file: EvaluatedFile,
  options: EvaluateOptions,
  shown: readonly ThresholdTarget[],
): ThresholdTarget[] {
  const inResult = thresholdsIn(file.result(options));
  const keyOf = ({ model, label }: ThresholdTarget) => `${model} ${label ?? ''}`;
  const known = new Set(inResult.map(keyOf));
  if (shown.every((target) => known.has(keyOf(target)))) return inResult;
  const { classes, models } = file.predictions;
  return classes.flatMap((label) => [...models.keys()].map((model) => ({ model, label })));
}
