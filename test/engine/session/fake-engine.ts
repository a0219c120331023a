import { EventEmitter } from "node:events";
import { setImmediate } from "node:timers/promises";
import { onTestFinished } from "vitest";
import { factsOf } from "../../../engine/inspect/language.ts";
import type { Notice } from "../../../engine/session/state.ts";
import type { LoadSummary, Task, ToThread } from "../../../engine/session/threads/protocol.ts";
import { ThreadPool } from "../../../engine/session/threads/thread-pool.ts";
import { Session } from "../../../engine/session/session.ts";
import type { LoadRequest } from "../../../engine/host/setup.ts";
import { tableGen } from "../../../engine/tablegen/language.ts";

/** A worker whose load ends when, and as, the test says. Its snapshot is its number. */
export class FakeWorker extends EventEmitter {
  isTerminated = false;
  load?: { id: number; task: Extract<Task, { kind: "load" }> };
  readonly baselines: Record<string, unknown> = {};
  private heapBytes = 0;

  constructor(readonly number: number) {
    super();
  }

  postMessage(message: ToThread) {
    if ("cancel" in message) return;
    const { id, task } = message;
    if (task.kind === "load") return void (this.load = { id, task });
    if (task.kind === "setBaseline") this.baselines[task.against] = task.snapshot;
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
    this.answer(this.load!.id, {
      language: factsOf(tableGen),
      setup,
      errors: 0,
      files: [path],
      stamps: [],
      ...summary,
    });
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
