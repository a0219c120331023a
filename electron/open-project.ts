import type { LoadRequest } from "../engine/host/setup.ts";
import type { View } from "../engine/host/view.ts";
import { Project } from "../engine/host/project.ts";
import { isInside } from "../engine/is-inside.ts";
import { ProjectAsker } from "../engine/session/project-asker.ts";
import type { ProjectAnswer, ProjectAsked } from "../engine/session/project-state.ts";
import type { Reply } from "../engine/session/threads/reply.ts";
import type { ThreadPool } from "../engine/session/threads/thread-pool.ts";
import { isSamePath } from "./paths.ts";
import type { Workspace } from "./workspace.ts";

/** The folder that a window opened last. It outlasts the visits to its roots, which get its `-I` and `-D`. */
export class OpenProject {
  request: LoadRequest | undefined;
  readonly asker: ProjectAsker;

  constructor(
    private readonly workspace: Pick<Workspace, "session" | "window" | "open">,
    pool: ThreadPool,
  ) {
    this.asker = new ProjectAsker(pool, (progress) => workspace.window.send("projectProgress", progress));
  }

  ask(asked: ProjectAsked): Promise<Reply<ProjectAnswer>> {
    const { request } = this;
    return request ? this.asker.ask({ ...request, root: undefined }, asked) : Promise.resolve({ kind: "cancelled" });
  }

  /** The folder that the open root was picked from, or else the whole project around it. */
  show(): void {
    const root = this.workspace.session.state.database?.setup.root;
    if (root === undefined) return;
    const isFromFolder = this.request !== undefined && isInside(this.request.path, root);
    this.workspace.open({ request: isFromFolder ? this.request : { path: Project.ofFile(root).top } });
  }

  openRoot(path: string, view: View | undefined): void {
    const { session } = this.workspace;
    const open = session.state.database?.setup.root;
    if (open === undefined || !isSamePath(open, path))
      return this.workspace.open({ request: { ...this.request, root: undefined, path }, view });
    session.dismiss();
    if (view) session.goTo(view);
  }
}
