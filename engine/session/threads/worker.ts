// The entry of an engine thread: loads one database, then answers questions about it until it is terminated.
import { deserialize, getHeapStatistics, serialize } from "node:v8";
import { parentPort, type MessagePort } from "node:worker_threads";
import * as v from "valibot";
import type { Progress } from "../../context/context.ts";
import { listRoots, rootsToOffer } from "../../host/roots.ts";
import { setBaseline, takeSnapshot } from "../../inspect/compare/index.ts";
import type { Database, Work } from "../../inspect/database.ts";
import { QuestionError, type QuestionTable } from "../../inspect/question.ts";
import { loadQuestions } from "../../questions.ts";
import { tuneForRecursiveLoads } from "../../v8-tuning.ts";
import type { Reply } from "./reply.ts";
import type { FromThread, PackedSnapshot, Task, ToThread } from "./protocol.ts";
import { Scheduler } from "./scheduler.ts";
import { loadAndSummarize } from "./summarize-load.ts";

const PROGRESS_INTERVAL_MS = 80;

class Server {
  private readonly scheduler = new Scheduler();
  private database: Database | undefined;
  private questions: QuestionTable = {};
  /** Begun at once: a spare thread has the time, and this brings in most of what a load needs. */
  private readonly loadingQuestions = loadQuestions();

  constructor(private readonly port: MessagePort) {}

  receive(message: ToThread): void {
    if ("cancel" in message) this.scheduler.cancel(message.id);
    else this.perform(message.id, message.task).catch((error) => this.refuse(message.id, error));
  }

  private async perform(id: number, task: Task): Promise<void> {
    switch (task.kind) {
      case "load": {
        this.questions = await this.loadingQuestions;
        const loaded = await loadAndSummarize(task, this.progressSender(id));
        this.database = loaded.database;
        return this.reply(id, { kind: "answer", answer: loaded.summary });
      }
      case "listRoots":
        return this.reply(id, { kind: "answer", answer: await listRoots(task.folder) });
      case "findOtherRoots":
        return this.reply(id, { kind: "answer", answer: rootsToOffer(task.setup) });
      case "ask":
        return this.schedule(id, answer(this.loaded, this.questions, task.name, task.args));
      case "takeSnapshot":
        return this.schedule(id, packSnapshot(this.loaded));
      case "setBaseline":
        setBaseline(this.loaded, task.against, task.snapshot && deserialize(task.snapshot));
        return this.reply(id, { kind: "answer", answer: undefined });
    }
  }

  private get loaded(): Database {
    if (!this.database) throw new QuestionError("No file is open.");
    return this.database;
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
    const isOurFault = !(error instanceof QuestionError);
    if (isOurFault) console.error(error);
    const text = error instanceof Error ? error.message : String(error);
    this.reply(id, { kind: "refused", message: isOurFault ? `A fault in tdscope stopped this: ${text}` : text });
  }

  private reply(id: number, reply: Reply): void {
    this.port.postMessage({ id, reply, heapBytes: getHeapStatistics().used_heap_size } satisfies FromThread);
  }
}

function answer(database: Database, questions: QuestionTable, name: string, args: unknown): Work<unknown> {
  if (!Object.hasOwn(questions, name)) throw new QuestionError(`There is no question '${name}'.`);
  const question = questions[name];
  const checked = v.safeParse(question.schema, args);
  if (!checked.success) throw new QuestionError(`Bad arguments for '${name}': ${checked.issues[0].message}`);
  return question.answer(database, checked.output);
}

function* packSnapshot(database: Database): Work<PackedSnapshot> {
  return serialize(yield* database.slowIndex(takeSnapshot));
}

if (parentPort) {
  tuneForRecursiveLoads();
  const server = new Server(parentPort);
  parentPort.on("message", (message: ToThread) => server.receive(message));
}
