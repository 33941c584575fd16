// `cutoff.json` and the remembered choices store each threshold under a name. Only this file builds those names.

/** Identifies a threshold by its model and, where there are several classes, by its class. */
export interface ThresholdTarget {
  readonly model: number;
  readonly label?: string;
}

type Models = readonly { readonly name: string }[];

/** The name of a threshold for every model or label that has none of its own. */
export const ALL_OTHERS = '*';

/** The model's name, or `model:label`. For the first model, it is the label without the `model:` prefix. */
export function thresholdName(models: Models, { model, label }: ThresholdTarget): string {
  if (label === undefined) return models[model].name;
  return model === 0 ? label : `${models[model].name}:${label}`;
}

/** The names that can set this threshold in `cutoff.json`, most specific first. They include a bare label or model. */
export function pinnedNames(models: Models, target: ThresholdTarget, positive: string | undefined): string[] {
  const { name: model } = models[target.model];
  const names = [
    target.label === undefined ? model : `${model}:${target.label}`,
    target.label ?? positive,
    model,
    ALL_OTHERS,
  ];
  return names.filter((name) => name !== undefined);
}

/** Every name that stands for some threshold of a file with these models and labels. */
export function validThresholdNames(models: Models, labels: readonly string[]): Set<string> {
  const ofModels = models.flatMap(({ name }) => [name, ...labels.map((label) => `${name}:${label}`)]);
  return new Set([ALL_OTHERS, ...labels, ...ofModels]);
}
