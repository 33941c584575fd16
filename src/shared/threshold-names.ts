// `cutoff.json` and the remembered choices store each threshold under one name. Only this file knows how it is spelled.

/** One model's threshold, or with several classes, its threshold for one of them. */
export interface ThresholdTarget {
  readonly model: number;
  readonly label?: string;
}

type Models = readonly { readonly name: string }[];

/** The name of a threshold for every model or label that has none of its own. */
export const ALL_OTHERS = '*';

/** The model's name, or `model:label`. The first model's labels go by the label alone. */
export function thresholdName(models: Models, { model, label }: ThresholdTarget): string {
  if (label === undefined) return models[model].name;
  return model === 0 ? label : `${models[model].name}:${label}`;
}

/** `cutoff.json` may also name a whole label or a whole model. The most specific name comes first. */
export function pinnedNames(models: Models, target: ThresholdTarget, positive: string | undefined): string[] {
  const names = [thresholdName(models, target), target.label ?? positive, models[target.model].name, ALL_OTHERS];
  return names.filter((name) => name !== undefined);
}

/** Every name that stands for some threshold of a file with these models and labels. */
export function validThresholdNames(models: Models, labels: readonly string[]): Set<string> {
  const ofModels = models.flatMap(({ name }) => [name, ...labels.map((label) => `${name}:${label}`)]);
  return new Set([ALL_OTHERS, ...labels, ...ofModels]);
}
