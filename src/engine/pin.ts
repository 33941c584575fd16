import { settingsFor } from '../config/find';
import { saveSettings, type SaveRequest } from '../config/write';
import type { CodeLink } from '../shared/code-link';
import type { PinRequest } from '../shared/messages';
import type { EvaluateOptions } from '../shared/options';
import { planPin, planUnpin, thresholdsIn } from '../shared/pin';
import type { Preferences } from '../shared/state';
import { thresholdName, type ThresholdTarget } from '../shared/threshold-names';
import { withNamedRule } from '../shared/threshold-rules';
import type { EvaluatedFile } from './evaluated-file';

export interface SaveChoices extends Pick<SaveRequest, 'folder'> {
  readonly preferences: Preferences;
  readonly pin?: PinRequest;
  /** A link to the code to set, or `null` to remove it. */
  readonly link?: CodeLink | null;
}

/**
 * Moves the user's read options for a file into `cutoff.json`, with the thresholds or goals on show if `pin` is given. A
 * threshold would mean nothing if the file were read differently, or for another model. Returns what is left of the user's options.
 */
export async function saveChoices(
  file: EvaluatedFile,
  { folder, preferences, pin, link }: SaveChoices,
): Promise<EvaluateOptions> {
  const { path } = file.source.request;
  const { readOptions } = preferences;
  const { predictions } = file;
  const { models } = predictions;
  const model = models.length > 1 ? models[file.modelIndex(preferences.model)].name : undefined;
  if (!pin) {
    const options = link === null ? {} : { ...readOptions, model: link ? model : undefined };
    await saveSettings({ file: path, folder, options, link });
    return preferences.options;
  }
  let { options } = preferences;
  if (pin.type === 'pin-number')
    for (const target of pin.shown) options = withNamedRule(options, thresholdName(models, target), target.value);
  const { options: pinned } = await settingsFor(path);
  const all = thresholdsIn(file.result(options));
  const keyOf = ({ model, label }: ThresholdTarget) => `${model} ${label ?? ''}`;
  const known = new Set(all.map(keyOf));
  // An open class of a multiclass file has a threshold, although the file's own result has none.
  const others = pin.shown.filter((target) => !known.has(keyOf(target)));
  const targets =
    others.length > 0
      ? predictions.classes.flatMap((label) => [...predictions.models.keys()].map((model) => ({ model, label })))
      : all;
  if (pin.type === 'unpin') {
    const plan = planUnpin(options, pinned, predictions, pin.shown, targets);
    await saveSettings({ file: path, folder, options: {}, rules: plan.pinned });
    return plan.given;
  }
  const plan = planPin(options, pinned, predictions, pin.shown, targets);
  const resolved = file.resolve(options);
  const rules = pin.shown.map((target) => resolved.ruleFor(target));
  const prevalence = rules.some((rule) => rule && 'goal' in rule && rule.goal.prevalence !== undefined)
    ? options.prevalence
    : undefined;
  const { iou, perClass } = options;
  const saved = { ...readOptions, model, prevalence, iou, perClass };
  await saveSettings({ file: path, folder, options: saved, rules: plan.pinned });
  const given = Object.entries(plan.given).filter(([name]) => name !== 'iou' && name !== 'perClass');
  return { ...Object.fromEntries(given), ...(prevalence !== undefined && { prevalence: undefined }) };
}
