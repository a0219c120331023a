// How commands ask all the roots of a folder.
import { dirname } from "node:path";
import { isFolder, nameInFolder, spelledLike } from "../host/folders.ts";
import { listRoots } from "../host/roots.ts";
import { counted } from "../inspect/report/layout.ts";
import type { ProjectQuestion } from "../inspect/project/question.ts";
import { askRoots, type RootAnswers } from "../project/ask.ts";
import type { DiffWanted } from "../project/diff-root.ts";
import type { ProjectDiff } from "../project/diff.ts";
import type { ProjectSetup, RootFailure } from "../project/root-task.ts";
import type { RootThread, SweepHost, SweepProgress } from "../project/sweep.ts";
import { InputError, UsageError, type Arguments, type OpenProject } from "../command.ts";
import { checkDefines, requestOf } from "./arguments.ts";
import { DiagnosticFormatter } from "./diagnostics.ts";
import type { Terminal } from "./terminal.ts";

const CLEAR_LINE = "\r\x1b[K";

export interface ProjectHost {
  readonly terminal: Terminal;
  /** The built worker of a session. Without it, the roots are loaded one by one on the calling thread. */
  readonly workerFile: URL | undefined;
  /** May throw, before anything is printed. */
  onRead(files: readonly string[], hasFailures: boolean): void;
}

export class CommandProject implements OpenProject {
  private readonly setup: ProjectSetup;

  constructor(
    private readonly path: string,
    args: Arguments,
    private readonly host: ProjectHost,
  ) {
    this.setup = { request: requestOf(path, args), discovery: !args.has("--no-discovery") };
    checkDefines(this.setup.request.defines);
    if (isFolder(path) && args.has("--root")) throw new UsageError("--root chooses one root, but a folder means all");
  }

  readonly spelled = (file: string): string => spelledLike(this.path, file);

  readonly shortName = (file: string): string =>
    nameInFolder(isFolder(this.path) ? this.path : dirname(this.path), file);

  async ask<Args, Part, Whole>(question: ProjectQuestion<Args, Part, Whole>, args: Args): Promise<Whole> {
    const roots = isFolder(this.path) ? listRoots(this.path).map(({ path }) => this.spelled(path)) : [this.path];
    this.refuseEmpty(roots.length);
    const answers = await askRoots(this.setup, roots, question, args, await this.sweepHost(roots.length));
    this.report(answers, roots.length);
    if (answers.parts.length === 0) throw new InputError();
    return question.join(answers.parts, args);
  }

  async diff(revisions: string, wanted: DiffWanted): Promise<ProjectDiff> {
    const { diffProject, planDiff } = await import("../project/diff.ts");
    const plan = await planDiff(this.setup, revisions);
    const rootCount = plan.reached.length + plan.unreached.length;
    this.refuseEmpty(rootCount);
    const diff = await diffProject(this.setup, plan, wanted, await this.sweepHost(plan.reached.length));
    this.report({ ...diff, files: [...diff.files, ...plan.files] }, rootCount);
    return diff;
  }

  private refuseEmpty(rootCount: number): void {
    if (rootCount === 0) throw new InputError(`'${this.path}' is a folder, with no .td file in it`);
  }

  /** One root loads sooner on this thread than on one that has yet to start. */
  private async sweepHost(rootCount: number): Promise<SweepHost> {
    const { terminal, workerFile } = this.host;
    const show = ({ done, total }: SweepProgress): void =>
      terminal.writeError(`${CLEAR_LINE}${done < total ? `${done} of ${counted(total, "root")} loaded` : ""}`);
    const onProgress = terminal.hasColouredErrors ? show : undefined;
    if (workerFile && rootCount > 1) {
      const { rootThreadsOf } = await import("../session/threads/root-threads.ts");
      return { startThread: rootThreadsOf(workerFile), onProgress };
    }
    const { answerRoot } = await import("../project/answer-root.ts");
    const thisThread: RootThread = { run: answerRoot, heapBytes: 0, stop: () => Promise.resolve() };
    return { startThread: () => thisThread, threadCount: 1, onProgress };
  }

  private report({ failures, files }: Omit<RootAnswers<unknown>, "parts">, rootCount: number): void {
    const { terminal } = this.host;
    this.host.onRead(files, failures.length > 0);
    const formatter = new DiagnosticFormatter(terminal.hasColouredErrors);
    for (const failure of failures) {
      const { root, file, line, column, message } = failure;
      terminal.writeError(formatter.line(file === undefined ? root : `${file}:${line}:${column}`, "error", message));
      terminal.writeError(formatter.line("tdscope", "note", describeFailure(failure)));
    }
    const summary = `${failures.length} of ${counted(rootCount, "root")} failed to load, and the answer leaves them out`;
    if (failures.length > 0) terminal.writeError(formatter.line("tdscope", "error", summary));
  }
}

function describeFailure({ root, side, errors }: RootFailure): string {
  return `${side ? `the ${side} side of ` : ""}${root} fails to load, with ${counted(errors, "error")}`;
}
