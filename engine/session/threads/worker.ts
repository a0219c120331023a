// The entry of an engine thread: loads one database, then updates it and answers questions about it until it is terminated.
import { deserialize, serialize } from "node:v8";
import { parentPort, workerData, type MessagePort } from "node:worker_threads";
import * as v from "valibot";
import type { Progress } from "../../context/context.ts";
import { measureMemory, shareHeap } from "../../context/heap.ts";
import { namedRevisions } from "../../host/git/references.ts";
import { Repository } from "../../host/git/repository.ts";
import { GitError } from "../../host/git/run.ts";
import { listRoots, rootsToOffer } from "../../host/roots.ts";
import { takeSnapshot } from "../../inspect/compare/index.ts";
import type { Database, Work } from "../../inspect/database.ts";
import { QuestionError, type QuestionTable } from "../../inspect/question.ts";
import { loadQuestions } from "../../questions.ts";
import { tuneForRecursiveLoads } from "../../v8-tuning.ts";
import { LiveLoad } from "./live-load.ts";
import type { Reply } from "./reply.ts";
import type { FromThread, Packed, Task, ToThread } from "./protocol.ts";
import { Scheduler } from "./scheduler.ts";

const PROGRESS_INTERVAL_MS = 80;

export class Server {
  private readonly scheduler = new Scheduler();
  private live: LiveLoad | undefined;
  /** The tasks that the scheduler has, or that wait for their turn. */
  private readonly open = new Map<number, Task>();
  /** Tasks start one after another, so that none meets a database in the middle of an update. */
  private turn = Promise.resolve();
  private questions: QuestionTable = {};
  /** Begun at once: a spare thread has the time, and this brings in most of what a load needs. */
  private readonly loadingQuestions = loadQuestions();

  constructor(private readonly port: Pick<MessagePort, "postMessage">) {}

  receive(message: ToThread): void {
    if ("cancel" in message) {
      this.scheduler.cancel(message.id);
      this.open.delete(message.id);
    } else {
      this.open.set(message.id, message.task);
      this.enqueue(message.id);
    }
  }

  private enqueue(id: number): void {
    this.turn = this.turn.then(async () => {
      const task = this.open.get(id);
      if (task) await this.perform(id, task).catch((error) => this.refuse(id, error));
    });
  }

  private async perform(id: number, task: Task): Promise<void> {
    switch (task.kind) {
      case "load": {
        this.questions = await this.loadingQuestions;
        this.live = new LiveLoad(task.request, () => this.scheduler.cancelAll().forEach((id) => this.enqueue(id)));
        return this.reply(id, {
          kind: "answer",
          answer: await this.live.load(task.memoryBytes, this.progressSender(id)),
        });
      }
      case "update": {
        const answer = await this.loaded.update(task, task.past && deserialize(task.past));
        return this.reply(id, { kind: "answer", answer });
      }
      case "listRoots":
        return this.reply(id, { kind: "answer", answer: await listRoots(task.folder) });
      case "answerRoot": {
        const { answerRoot } = await import("../../project/answer-root.ts");
        return this.reply(id, { kind: "answer", answer: await answerRoot(task.task) });
      }
      case "planDiff": {
        const { planDiff } = await import("../../project/diff.ts");
        return this.reply(id, { kind: "answer", answer: await planDiff(task.setup, task.revisions) });
      }
      case "history": {
        const { findHistory } = await import("./find-history.ts");
        await findHistory(task, (progress) => this.port.postMessage({ id, progress } satisfies FromThread));
        return this.reply(id, { kind: "answer", answer: undefined });
      }
      case "listRevisions":
        return this.reply(id, { kind: "answer", answer: namedRevisions(Repository.around(task.path)) });
      case "findOtherRoots":
        return this.reply(id, { kind: "answer", answer: rootsToOffer(task.setup) });
      case "ask":
        if ((task.version ?? this.loaded.version) !== this.loaded.version) return this.reply(id, { kind: "cancelled" });
        return this.schedule(id, answer(this.loaded.database, this.questions, task.name, task.args));
      case "takeSnapshot":
        return this.schedule(id, packSnapshot(this.loaded.database));
      case "packPast":
        return this.reply(id, { kind: "answer", answer: serialize(this.loaded.past(task.isExact)) });
      case "setComparison":
        this.loaded.setComparison(task.snapshot && deserialize(task.snapshot));
        return this.reply(id, { kind: "answer", answer: undefined });
    }
  }

  private get loaded(): LiveLoad {
    if (!this.live) throw new QuestionError("No file is open.");
    return this.live;
  }

  private schedule(id: number, work: Work<unknown>): void {
    this.scheduler.start(id, {
      work,
      onProgress: this.progressSender(id),
      onDone: (answer) => this.reply(id, { kind: "answer", answer }),
      onError: (error) => this.refuse(id, error),
    });
  }

  private progressSender(id: number): (progress: Progress | number) => void {
    let lastSent = performance.now();
    return (progress) => {
      if (performance.now() - lastSent < PROGRESS_INTERVAL_MS) return;
      lastSent = performance.now();
      this.port.postMessage({ id, progress } satisfies FromThread);
    };
  }

  private refuse(id: number, error: unknown): void {
    const isOurFault = !(error instanceof QuestionError || error instanceof GitError);
    if (isOurFault) console.error(error);
    const text = error instanceof Error ? error.message : String(error);
    this.reply(id, { kind: "refused", message: isOurFault ? `A fault in tdscope stopped this: ${text}` : text });
  }

  private reply(id: number, reply: Reply): void {
    this.open.delete(id);
    this.port.postMessage({ id, reply, heapBytes: measureMemory().heapBytes } satisfies FromThread);
  }
}

function answer(database: Database, questions: QuestionTable, name: string, args: unknown): Work<unknown> {
  if (!Object.hasOwn(questions, name)) throw new QuestionError(`There is no question '${name}'.`);
  const question = questions[name];
  const checked = v.safeParse(question.schema, args);
  if (!checked.success) throw new QuestionError(`Bad arguments for '${name}': ${checked.issues[0].message}`);
  return question.answer(database, checked.output);
}

function* packSnapshot(database: Database): Work<Packed> {
  return serialize(yield* database.slowIndex(takeSnapshot));
}

if (parentPort) {
  tuneForRecursiveLoads();
  shareHeap(workerData);
  const server = new Server(parentPort);
  parentPort.on("message", (message: ToThread) => server.receive(message));
}
