import type { BaseSource } from '../shared/compared-files';
import type { View } from '../shared/view';
import { relationOf, type TemporaryCopies } from './copies';
import { statusOfFile } from './stamps';

/** A copy of one file as it was. `copy` is absent where the file was too large to keep. */
interface Snapshot {
  readonly stamp: string;
  readonly copy: string | undefined;
}

interface Save {
  /** The same for every version of the file that is part of this save. */
  readonly id: number;
  readonly stamp: string;
  /** Whether it has fewer rows than expected, as a run that was cut off does. */
  isShort: boolean;
  /** The prediction file and each file that its numbers were computed from, by path. */
  readonly files: Map<string, Snapshot>;
}

type Version = Pick<View, 'stamp' | 'inputs'>;

/**
 * Copies of a file's recent saves, each with the labels and the validation file that belong to it. Every version is
 * recorded at once, and replaced if it turns out to be only the start of the next.
 */
export class SaveHistory {
  private current: Save | undefined;
  /** The save before the current one. */
  private last: Save | undefined;
  /** The latest save before the current one that is not short. */
  private whole: Save | undefined;
  private isDisposed = false;
  private lastRecording: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly path: string,
    private readonly copies: TemporaryCopies,
  ) {}

  /** Records the version that a view shows, and returns its save's id, unless the file has changed since. Calls run in turn. */
  record(version: Version, isShort: boolean): Promise<number | undefined> {
    const recording = this.lastRecording.then(() => this.recordNow(version, isShort));
    this.lastRecording = recording.catch(() => undefined);
    return recording;
  }

  /** The save to compare a recorded version with. */
  previous({ stamp, inputs }: Version): { id: number; source: BaseSource } | undefined {
    const save = this.current?.stamp === stamp ? this.whole : undefined;
    if (!save) return undefined;
    const copies: [string, string][] = [];
    for (const [path, { stamp: then, copy }] of save.files) {
      if (inputs.some((input) => input.path === path && input.stamp === then)) copies.push([path, path]);
      else if (copy !== undefined && this.copies.has(copy)) copies.push([path, copy]);
      else return undefined;
    }
    return { id: save.id, source: { kind: 'save', copies } };
  }

  dispose(): void {
    this.isDisposed = true;
    this.keepOnly(undefined, undefined, undefined);
  }

  private async recordNow(version: Version, isShort: boolean): Promise<number | undefined> {
    if (this.current?.stamp !== version.stamp && !(await this.add(version))) return undefined;
    const { current, last } = this;
    if (current) current.isShort = isShort;
    for (const { role, path, stamp: now } of version.inputs) {
      const [latest, earlier] = [current?.files.get(path), last?.files.get(path)];
      // A run writes its validation file once. If this save still has the previous save's validation file, a newer one
      // must belong to this save and was just written late.
      const isLate = role === 'validation' && latest === earlier && latest?.stamp !== now;
      if (latest && !isLate) continue;
      const snapshot = earlier?.stamp === now ? earlier : await this.snapshot(path, now);
      if (snapshot) current?.files.set(path, snapshot);
    }
    return current?.id;
  }

  private async add({ stamp }: Version): Promise<boolean> {
    const snapshot = await this.snapshot(this.path, stamp);
    if (!snapshot) return false;
    const { current, last, whole } = this;
    const before = current?.files.get(this.path)?.copy;
    const relation = before && snapshot.copy ? await relationOf(before, snapshot.copy).catch(() => 'other') : 'other';
    if (current && relation !== 'other') {
      this.keepOnly({ ...current, stamp, files: new Map([...current.files, [this.path, snapshot]]) }, last, whole);
    } else {
      const save = { id: (current?.id ?? 0) + 1, stamp, isShort: false, files: new Map([[this.path, snapshot]]) };
      this.keepOnly(save, current, current?.isShort ? whole : current);
    }
    return true;
  }

  /** `undefined` if the file is no longer the version that was evaluated. */
  private async snapshot(path: string, stamp: string): Promise<Snapshot | undefined> {
    const copy = await this.copies.keep(path).catch(() => undefined);
    if ((await statusOfFile(path)).stamp === stamp && !this.isDisposed) return { stamp, copy };
    if (copy !== undefined) this.copies.drop(copy);
    return undefined;
  }

  private keepOnly(current: Save | undefined, last: Save | undefined, whole: Save | undefined): void {
    const snapshotsOf = (...saves: (Save | undefined)[]) => saves.flatMap((save) => [...(save?.files.values() ?? [])]);
    const used = new Set(this.isDisposed ? [] : snapshotsOf(current, last, whole));
    for (const snapshot of snapshotsOf(this.current, this.last, this.whole, current))
      if (snapshot.copy !== undefined && !used.has(snapshot)) this.copies.drop(snapshot.copy);
    [this.current, this.last, this.whole] = [current, last, whole];
  }
}
