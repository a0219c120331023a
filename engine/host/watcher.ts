import { watch, type FSWatcher } from "node:fs";
import { realpath, stat } from "node:fs/promises";
import { basename, dirname, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { stampOf, type FileStamp } from "./file-stamp.ts";

const POLL_MS = 400;
/** How long one saved file must stand still. An editor's writes follow one another much faster. */
const SAVE_SETTLE_MS = 10;
/** The same for several files, or one that is empty or gone: a branch switch, or the middle of a save. */
const SETTLE_MS = 120;

interface Look {
  readonly stamp: string;
  readonly hasContent: boolean;
}

/**
 * Calls `onChange` each time the files may have changed and have then stood still, until the returned function is
 * called. The system's events say when to look. It also polls, since network drives and some containers send none.
 */
export function watchFiles(files: readonly FileStamp[], onChange: () => void, pollMs = POLL_MS): () => void {
  const paths = files.map(({ path }) => path);
  const events = new FolderEvents(paths);
  let isStopped = false;

  async function follow(): Promise<void> {
    let reported = files.map(({ stamp }) => stamp);
    let needsListening = true;
    while (!isStopped) {
      if (needsListening) await events.listen();
      // Two saves within one tick of the file system's clock can have one stamp.
      const wasWritten = events.takeWritten();
      let current = await lookAt(paths);
      let changed = differing(current, reported);
      needsListening = wasWritten || changed.length > 0;
      if (!needsListening) {
        needsListening = await events.next(pollMs);
        continue;
      }
      for (let before: string[] | undefined; !isStopped && (!before || differing(current, before).length > 0);) {
        before = current.map(({ stamp }) => stamp);
        const isOneSave = changed.length <= 1 && changed.every(({ hasContent }) => hasContent);
        await sleep(isOneSave ? SAVE_SETTLE_MS : SETTLE_MS, undefined, { ref: false });
        events.takeWritten();
        current = await lookAt(paths);
        changed = differing(current, reported);
      }
      reported = current.map(({ stamp }) => stamp);
      if (!isStopped) onChange();
    }
  }

  void follow();
  return () => {
    isStopped = true;
    events.close();
  };
}

function lookAt(paths: readonly string[]): Promise<Look[]> {
  return Promise.all(
    paths.map(async (path) => {
      const stats = await stat(path).catch(() => undefined);
      return { stamp: stampOf(stats), hasContent: stats !== undefined && stats.size > 0 };
    }),
  );
}

function differing(looks: readonly Look[], stamps: readonly string[]): Look[] {
  return looks.filter(({ stamp }, index) => stamp !== stamps[index]);
}

/** Listens to every folder on the way to the files, since a file's own events end when it is replaced. */
class FolderEvents {
  private watchers: FSWatcher[] = [];
  private isWritten = false;
  private hasEvent = false;
  private isMoved = false;
  private isClosed = false;
  private wake: (() => void) | undefined;

  constructor(private readonly paths: readonly string[]) {}

  /** Listens to the folders that are at those places now. */
  async listen(): Promise<void> {
    const targets = await Promise.all(this.paths.map((path) => realpath(path).catch(() => path)));
    if (this.isClosed) return;
    const files = new Set([...this.paths, ...targets].map((path) => resolve(path)));
    const folders = new Map<string, Set<string>>();
    for (const file of files) {
      for (let path = file; dirname(path) !== path; path = dirname(path)) {
        const names = folders.get(dirname(path));
        folders.set(dirname(path), (names ?? new Set<string>()).add(basename(path)));
        if (names) break;
      }
    }
    const earlier = this.watchers;
    this.watchers = [...folders].flatMap(([folder, names]) => {
      const onEvent = (kind: string, name: string | null): void => {
        if (name !== null && !names.has(name)) return;
        const isFile = name !== null && files.has(resolve(folder, name));
        this.isWritten ||= isFile && kind === "change";
        this.isMoved ||= !isFile && kind === "rename";
        this.hasEvent = true;
        this.wake?.();
      };
      try {
        return watch(folder, { persistent: false }, onEvent).on("error", () => {});
      } catch {
        // The folder is gone or closed to us, or the system has no more watches. Polling goes on.
        return [];
      }
    });
    for (const watcher of earlier) watcher.close();
  }

  /** Whether one of the files was written to since the last call. */
  takeWritten(): boolean {
    const { isWritten } = this;
    this.isWritten = this.hasEvent = false;
    return isWritten;
  }

  /** Waits for an event, or that long. Gives whether a folder was replaced. */
  async next(milliseconds: number): Promise<boolean> {
    if (!this.hasEvent) {
      await new Promise<void>((wake) => {
        const timer = setTimeout(wake, milliseconds).unref();
        this.wake = () => (clearTimeout(timer), wake());
      });
    }
    const { isMoved } = this;
    this.isMoved = false;
    return isMoved;
  }

  close(): void {
    this.isClosed = true;
    for (const watcher of this.watchers) watcher.close();
  }
}
