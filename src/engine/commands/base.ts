import { comparedFileKey, type NamedBase } from '../../shared/compared-files';
import type { OptionValues } from '../../shared/options';
import { badOption } from '../../shared/problem';

export function baseOf({ base, baseRef }: Pick<OptionValues, 'base' | 'baseRef'>): NamedBase | undefined {
  if (base !== undefined && baseRef !== undefined) throw badOption('Give only one of --base and --base-ref.');
  if (base !== undefined) return fileBase(base);
  if (baseRef === undefined) return undefined;
  const source = { kind: 'git', ref: baseRef } as const;
  return { key: comparedFileKey(source), name: baseRef, source };
}

export function fileBase(path: string, name = path): NamedBase {
  const source = { kind: 'file', path } as const;
  return { key: comparedFileKey(source), name, source };
}
