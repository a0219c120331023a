import type { LoadRequest, RootFile } from "../host/setup.ts";
import { QuestionError } from "../inspect/question.ts";
import type { DiffPlan } from "../project/diff.ts";
import type { SweepProgress } from "../project/sweep.ts";
import type { ProjectAnswer, ProjectAsked } from "./project-state.ts";
import type { Task } from "./threads/protocol.ts";
import type { Reply } from "./threads/reply.ts";
import { takeRootThread } from "./threads/root-threads.ts";
import type { ThreadPool } from "./threads/thread-pool.ts";

/** Asks all the roots of a folder, one question at a time. It holds no thread between two. */
export class ProjectAsker {
  private running: AbortController | undefined;

  constructor(
    private readonly pool: ThreadPool,
    private readonly onProgress: (progress: SweepProgress) => void,
  ) {}

  /** Cancels the question before. The roots are found anew, since files come and go. */
  async ask(request: LoadRequest, asked: ProjectAsked): Promise<Reply<ProjectAnswer>> {
    this.cancel();
    const { signal } = (this.running = new AbortController());
    const setup = { request, discovery: true };
    const host = { startThread: () => takeRootThread(this.pool), onProgress: this.onProgress, signal };
    try {
      const { answerChanges, answerQuestion } = await import("./project-answers.ts");
      if (asked.question === "changes") {
        const plan = await this.perform<DiffPlan>({ kind: "planDiff", setup, revisions: asked.text.trim() }, signal);
        return { kind: "answer", answer: await answerChanges(setup, plan, asked, host) };
      }
      const roots = await this.perform<RootFile[]>({ kind: "listRoots", folder: request.path }, signal);
      const paths = roots.map(({ path }) => path);
      return { kind: "answer", answer: await answerQuestion(setup, paths, asked, host) };
    } catch (error) {
      if (signal.aborted) return { kind: "cancelled" };
      if (error instanceof QuestionError) return { kind: "refused", message: error.message };
      throw error;
    }
  }

  cancel(): void {
    this.running?.abort();
  }

  private async perform<Answer>(task: Task, signal: AbortSignal): Promise<Answer> {
    signal.throwIfAborted();
    const thread = this.pool.take();
    const release = (): void => void this.pool.release(thread);
    signal.addEventListener("abort", release);
    const reply = await thread.run<Answer>(task).reply;
    release();
    if (reply.kind === "answer") return reply.answer;
    throw new QuestionError(reply.kind === "refused" ? reply.message : "It was cancelled.");
  }
}
