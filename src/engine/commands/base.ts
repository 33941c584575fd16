import type { NamedBase } from '../../shared/compared-files';
import type { OptionValues } from '../../shared/options';
import { badOption } from '../../shared/problem';

/** A file or a version to compare with. */
export type CommandBase = Omit<NamedBase, 'key'>;

export function baseOf({ base, baseRef }: Pick<OptionValues, 'base' | 'baseRef'>): CommandBase | undefined {
  if (base !== undefined && baseRef !== undefined) throw badOption('Give only one of --base and --base-ref.');
  if (base !== undefined) return { name: base, source: { kind: 'file', path: base } };
  return baseRef === undefined ? undefined : { name: baseRef, source: { kind: 'git', ref: baseRef } };
}
