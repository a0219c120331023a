import type { Bridge, Reply } from "../../electron/contract.ts";

/** How long replies wait for the others of their batch. */
const GATHER_MILLISECONDS = 25;

/** As it goes to `Bridge.ask`, and `version`, which only tells requests apart. */
export interface Request {
  readonly name: Parameters<Bridge["ask"]>[0];
  readonly args: unknown;
  readonly database: number;
  readonly version: string | number | undefined;
}

export interface Outcome {
  readonly args: unknown;
  readonly progress?: number;
  /** Once it is over. `cancelled` means by the user. */
  readonly reply?: Reply;
}

interface Entry {
  readonly request: Request;
  readonly watchers: Set<() => void>;
  outcome?: Outcome;
  /** While the request is under way. */
  stop?: () => void;
}

/** The requests that one change of the place gave rise to. */
interface Batch {
  open: number;
  held: (() => void)[];
  timer?: ReturnType<typeof setTimeout>;
  isLate: boolean;
}

/**
 * Stands between the panels and the engine. Panels that ask the same share one request, and its answer for as long as
 * one of them watches it. Selecting a def asks half a dozen questions; their replies are handed over together, so
 * that the window is laid out and painted once.
 */
export class Asker {
  private readonly entries = new Map<string, Entry>();
  private batch: Batch | undefined;

  constructor(private readonly bridge: Pick<Bridge, "ask">) {}

  /** `key` is the request as JSON. Returns the function that stops watching. */
  watch(key: string, watcher: () => void): () => void {
    const entry = this.entries.get(key) ?? this.start(key, { request: JSON.parse(key), watchers: new Set() });
    entry.watchers.add(watcher);
    return () => {
      entry.watchers.delete(watcher);
      // Another panel may take it up in the same commit.
      queueMicrotask(() => {
        if (entry.watchers.size > 0 || this.entries.get(key) !== entry) return;
        entry.stop?.();
        this.entries.delete(key);
      });
    };
  }

  outcomeOf(key: string): Outcome | undefined {
    return this.entries.get(key)?.outcome;
  }

  cancel(key: string): void {
    const entry = this.entries.get(key);
    if (!entry?.stop) return;
    entry.stop();
    publish(entry, { reply: { kind: "cancelled" } });
  }

  retry(key: string): void {
    const entry = this.entries.get(key);
    if (!entry) return;
    entry.stop?.();
    publish(this.start(key, entry), {});
  }

  private start(key: string, entry: Entry): Entry {
    this.entries.set(key, entry);
    const batch = this.currentBatch();
    batch.open++;
    const { name, args, database } = entry.request;
    const isWanted = (): boolean => entry.stop === stop;
    const onProgress = (progress: number): void => void (isWanted() && publish(entry, { progress }));
    const asked = this.bridge.ask(name, args as never, { database, onProgress });
    const stop = (entry.stop = (): void => {
      entry.stop = undefined;
      asked.cancel();
    });
    void asked.reply.then((reply) =>
      gather(batch, () => {
        if (!isWanted()) return;
        entry.stop = undefined;
        // A request that the engine cancels was for a database that is being replaced, and will be asked again.
        if (reply.kind !== "cancelled") publish(entry, { reply });
      }),
    );
    return entry;
  }

  private currentBatch(): Batch {
    if (!this.batch) queueMicrotask(() => (this.batch = undefined));
    return (this.batch ??= { open: 0, held: [], isLate: false });
  }
}

function gather(batch: Batch, deliver: () => void): void {
  const release = (): void => {
    clearTimeout(batch.timer);
    batch.isLate = true;
    for (const held of batch.held.splice(0)) held();
  };
  batch.held.push(deliver);
  if (--batch.open === 0 || batch.isLate) release();
  else batch.timer ??= setTimeout(release, GATHER_MILLISECONDS);
}

function publish(entry: Entry, outcome: Omit<Outcome, "args">): void {
  entry.outcome = { ...outcome, args: entry.request.args };
  for (const watcher of [...entry.watchers]) watcher();
}
