import type { BaseSource } from '../shared/compared-files';
import type { View } from '../shared/view';
import type { TemporaryCopies } from './copies';
import { statusOfFile } from './stamps';

/** A copy of one file as it was. `copy` is absent where the file was too large to keep. */
interface Snapshot {
  readonly stamp: string;
  readonly copy: string | undefined;
}

interface Save {
  readonly stamp: string;
  /** The prediction file and each file that its numbers were computed from, by path. */
  readonly files: Map<string, Snapshot>;
}

/** Copies of a file's last two saves, each with the labels and the validation file that belong to it. */
export class SaveHistory {
  /** The newer one is last. */
  private saves: readonly Save[] = [];
  private isDisposed = false;

  constructor(
    private readonly path: string,
    private readonly copies: TemporaryCopies,
  ) {}

  /** Records the version of the file that a view shows. Calls must not overlap. */
  async record({ stamp, inputs }: Pick<View, 'stamp' | 'inputs'>): Promise<void> {
    if (this.saves.at(-1)?.stamp !== stamp) {
      const snapshot = await this.snapshot(this.path, stamp);
      if (!snapshot) return;
      const before = this.saves;
      this.saves = [...before.slice(-1), { stamp, files: new Map([[this.path, snapshot]]) }];
      this.dropUnused(before);
    }
    const [current, previous] = [this.saves[this.saves.length - 1], this.saves.at(-2)];
    for (const { role, path, stamp: now } of inputs) {
      const [own, earlier] = [current.files.get(path), previous?.files.get(path)];
      // A run writes its validation file once. If this save still has the previous save's validation file, a newer one
      // must belong to this save and was just written late.
      const isLate = role === 'validation' && own === earlier && own?.stamp !== now;
      if (own && !isLate) continue;
      const snapshot = earlier?.stamp === now ? earlier : await this.snapshot(path, now);
      if (snapshot) current.files.set(path, snapshot);
    }
  }

  /** The save before the version with this stamp, unless a copy that it needs is gone. */
  previous({ stamp, inputs }: Pick<View, 'stamp' | 'inputs'>): BaseSource | undefined {
    const save = this.saves.findLast((own) => own.stamp !== stamp);
    if (!save) return undefined;
    const copies: [string, string][] = [];
    for (const [path, { stamp: then, copy }] of save.files) {
      if (inputs.some((input) => input.path === path && input.stamp === then)) copies.push([path, path]);
      else if (copy !== undefined && this.copies.has(copy)) copies.push([path, copy]);
      else return undefined;
    }
    return { kind: 'save', copies };
  }

  dispose(): void {
    const before = this.saves;
    this.isDisposed = true;
    this.saves = [];
    this.dropUnused(before);
  }

  /** `undefined` if the file is no longer the version that was evaluated. */
  private async snapshot(path: string, stamp: string): Promise<Snapshot | undefined> {
    const copy = await this.copies.keep(path).catch(() => undefined);
    if ((await statusOfFile(path)).stamp === stamp && !this.isDisposed) return { stamp, copy };
    if (copy !== undefined) this.copies.drop(copy);
    return undefined;
  }

  private dropUnused(before: readonly Save[]): void {
    const snapshotsOf = (saves: readonly Save[]) => saves.flatMap(({ files }) => [...files.values()]);
    const used = new Set(snapshotsOf(this.saves));
    for (const snapshot of snapshotsOf(before))
      if (snapshot.copy !== undefined && !used.has(snapshot)) this.copies.drop(snapshot.copy);
  }
}
