import { stat } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { stampOf, type FileStamp } from "./file-stamp.ts";

const POLL_MS = 400;
const SETTLE_MS = 120;

/**
 * Calls `onChange` each time the files have changed and then stood still, until the returned function is called.
 * It polls: a load has a few hundred files at most, and system notifications are lost when a branch switch replaces
 * a folder, when a link is pointed elsewhere, and on network drives.
 */
export function watchFiles(files: readonly FileStamp[], onChange: () => void, pollMs = POLL_MS): () => void {
  let isStopped = false;
  const look = async (): Promise<string> =>
    (await Promise.all(files.map(({ path }) => stat(path).then(stampOf, () => stampOf(undefined))))).join();

  async function poll(): Promise<void> {
    let reported = files.map(({ stamp }) => stamp).join();
    let previous = reported;
    while (!isStopped) {
      await sleep(previous === reported ? pollMs : SETTLE_MS, undefined, { ref: false });
      const current = await look();
      if (current === previous && current !== reported && !isStopped) {
        reported = current;
        onChange();
      }
      previous = current;
    }
  }

  void poll();
  return () => void (isStopped = true);
}
