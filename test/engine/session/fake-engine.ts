import { EventEmitter } from "node:events";
import { setImmediate } from "node:timers/promises";
import { onTestFinished } from "vitest";
import { factsOf } from "../../../engine/inspect/language.ts";
import type { Notice } from "../../../engine/session/state.ts";
import type { LoadSummary, Task, ToThread, UpdateTask } from "../../../engine/session/threads/protocol.ts";
import { ThreadPool } from "../../../engine/session/threads/thread-pool.ts";
import { Session } from "../../../engine/session/session.ts";
import type { LoadRequest } from "../../../engine/host/setup.ts";
import { tableGen } from "../../../engine/tablegen/language.ts";

/** A worker whose load ends when, and as, the test says. Its snapshot and its past are its number. */
export class FakeWorker extends EventEmitter {
  isTerminated = false;
  load?: { id: number; task: Extract<Task, { kind: "load" }> };
  readonly baselines: Record<string, unknown> = {};
  readonly updates: UpdateTask[] = [];
  /** While this is set, an update waits for `finishUpdate`. Otherwise it finds nothing to do. */
  holdsUpdates = false;
  private heldId = 0;
  private summary = { version: 0 };
  private heapBytes = 0;

  constructor(readonly number: number) {
    super();
  }

  postMessage(message: ToThread) {
    if ("cancel" in message) return;
    const { id, task } = message;
    if (task.kind === "load") return void (this.load = { id, task });
    if (task.kind === "setComparison") this.baselines.comparison = task.snapshot;
    if (task.kind === "update") {
      this.updates.push(task);
      if (task.past) this.baselines.edit = task.past;
      if (this.holdsUpdates) this.heldId = id;
      else queueMicrotask(() => this.answer(id, this.summary));
      return;
    }
    queueMicrotask(() => this.answer(id, this.number));
  }

  async terminate() {
    this.isTerminated = true;
    return 1;
  }

  async finishLoad({ heapBytes = 0, ...summary }: Partial<LoadSummary> & { heapBytes?: number } = {}) {
    const { path } = this.load!.task.request;
    this.heapBytes = heapBytes;
    const setup = { opened: path, root: path, includeDirs: [] };
    const usual = { language: factsOf(tableGen), setup, errors: 0, files: [path], stamps: [], updatesInPlace: true };
    this.summary = { version: 0, ...usual, ...summary };
    this.answer(this.load!.id, this.summary);
    await setImmediate();
  }

  async finishUpdate(summary: Partial<LoadSummary> = {}) {
    this.summary = { ...this.summary, ...summary, version: this.summary.version + 1 };
    this.answer(this.heldId, this.summary);
    await setImmediate();
  }

  async failUpdate() {
    this.emit("message", { id: this.heldId, reply: { kind: "refused", message: "A fault" }, heapBytes: 0 });
    await setImmediate();
  }

  private answer(id: number, answer: unknown) {
    this.emit("message", { id, reply: { kind: "answer", answer }, heapBytes: this.heapBytes });
  }
}

export function fakeSession(budgetBytes = 1000) {
  const workers: FakeWorker[] = [];
  const notices: Notice[] = [];
  const opened: LoadRequest[] = [];
  const preferences = { reloadOnChange: true };
  const pool = new ThreadPool(() => workers[workers.push(new FakeWorker(workers.length + 1)) - 1], budgetBytes);
  const session = new Session(pool, {
    onState() {},
    onNotice: (notice) => notices.push(notice),
    onOpened: (request) => opened.push(request),
    shouldReloadOnChange: () => preferences.reloadOnChange,
  });
  onTestFinished(() => session.close());

  const loaders = () => workers.filter((worker) => worker.load);
  const latest = () => loaders().at(-1)!;
  return {
    session,
    workers,
    notices,
    opened,
    preferences,
    loaders,
    latest,
    alive: () => loaders().filter((worker) => !worker.isTerminated),
    /** Lets the load that an action has started end, and gives its worker. */
    async complete(_action: Promise<void>, outcome?: Parameters<FakeWorker["finishLoad"]>[0]) {
      await setImmediate();
      const worker = latest();
      await worker.finishLoad(outcome);
      return worker;
    },
    /** The number of the worker that answers questions. */
    async answerer(database?: number) {
      const reply = await session.ask("any", {}, { database }).reply;
      return reply.kind === "answer" ? reply.answer : reply.kind;
    },
  };
}
