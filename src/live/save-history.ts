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
  readonly extent: View['extent'];
  /** Whether an earlier version was only the start of this one. */
  readonly hasGrown: boolean;
  /** The prediction file and each file that its numbers were computed from, by path. */
  readonly files: Map<string, Snapshot>;
}

type Version = Pick<View, 'stamp' | 'inputs' | 'extent'>;

/**
 * Copies of a file's recent saves, each with the labels and the validation file that belong to it. Every version is
 * recorded at once, and replaced if it turns out to be only the start of the next.
 */
export class SaveHistory {
  private current: Save | undefined;
  /** The save before the current one. */
  private last: Save | undefined;
  /** The latest save of the usual size. It outlives shorter versions, which may be runs that were cut off. */
  private whole: Save | undefined;
  private isDisposed = false;
  private lastRecording: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly path: string,
    private readonly copies: TemporaryCopies,
  ) {}

  /** Records the version that a view shows, and returns its save's id, unless the file has changed since. Calls run in turn. */
  record(version: Version): Promise<number | undefined> {
    const recording = this.lastRecording.then(() => this.recordNow(version));
    this.lastRecording = recording.catch(() => undefined);
    return recording;
  }

  /**
   * The evidence that a version is not whole. It is `certain` where the last line is cut and rows are missing, and
   * `possible` where only rows are missing, or a growing file ends mid-line.
   */
  evidenceAgainst({ stamp, extent }: Version): 'certain' | 'possible' | undefined {
    const isRecorded = this.current?.stamp === stamp;
    const usual = isRecorded ? this.whole : this.wholeAfter(extent);
    if (usual && extent.rows < usual.extent.rows)
      return extent.endsMidLine && !usual.extent.endsMidLine ? 'certain' : 'possible';
    return extent.endsMidLine && (usual ? !usual.extent.endsMidLine : isRecorded && this.current?.hasGrown)
      ? 'possible'
      : undefined;
  }

  /** The save to compare a recorded version with: the latest of the same size, if there is one. */
  previous({ stamp, inputs, extent }: Version): { id: number; source: BaseSource } | undefined {
    if (this.current?.stamp !== stamp) return undefined;
    const save = this.last?.extent.rows === extent.rows ? this.last : this.whole;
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

  private async recordNow(version: Version): Promise<number | undefined> {
    if (this.current?.stamp !== version.stamp && !(await this.add(version))) return undefined;
    const { current, last } = this;
    for (const { role, path, stamp: now } of version.inputs) {
      const [own, earlier] = [current?.files.get(path), last?.files.get(path)];
      // A run writes its validation file once. If this save still has the previous save's validation file, a newer one
      // must belong to this save and was just written late.
      const isLate = role === 'validation' && own === earlier && own?.stamp !== now;
      if (own && !isLate) continue;
      const snapshot = earlier?.stamp === now ? earlier : await this.snapshot(path, now);
      if (snapshot) current?.files.set(path, snapshot);
    }
    return current?.id;
  }

  private async add({ stamp, extent }: Version): Promise<boolean> {
    const snapshot = await this.snapshot(this.path, stamp);
    if (!snapshot) return false;
    const { current, last, whole } = this;
    const before = current?.files.get(this.path)?.copy;
    const relation = before && snapshot.copy ? await relationOf(before, snapshot.copy).catch(() => 'other') : 'other';
    if (current && relation !== 'other') {
      const files = new Map([...current.files, [this.path, snapshot]]);
      this.keepOnly(
        { ...current, stamp, extent, files, hasGrown: current.hasGrown || relation === 'start' },
        last,
        whole,
      );
    } else {
      const save = {
        id: (current?.id ?? 0) + 1,
        stamp,
        extent,
        hasGrown: false,
        files: new Map([[this.path, snapshot]]),
      };
      this.keepOnly(save, current, this.wholeAfter(extent));
    }
    return true;
  }

  /** What `whole` becomes when a new save of this extent follows. Two saves of one size make that size the usual one. */
  private wholeAfter({ rows }: View['extent']): Save | undefined {
    const { current, whole } = this;
    if (!current || !whole) return current;
    const isCut = current.extent.endsMidLine && !whole.extent.endsMidLine && current.extent.rows < whole.extent.rows;
    return current.extent.rows >= whole.extent.rows || (current.extent.rows === rows && !isCut) ? current : whole;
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
