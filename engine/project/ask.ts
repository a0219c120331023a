import type { ProjectQuestion, RootPart } from "../inspect/project/question.ts";
import type { ProjectSetup, RootFailure, RootOutcome } from "./root-task.ts";
import { sweep, type SweepHost } from "./sweep.ts";

export interface RootAnswers<Part> {
  readonly parts: readonly RootPart<Part>[];
  readonly failures: readonly RootFailure[];
  /** Every file that a load read. */
  readonly files: readonly string[];
}

/** Has each of the roots answer. The caller joins the parts, once it has reported the failures. */
export async function askRoots<Args, Part>(
  setup: ProjectSetup,
  roots: readonly string[],
  { name }: Pick<ProjectQuestion<Args, Part>, "name" | "ofRoot">,
  args: Args,
  host: SweepHost,
): Promise<RootAnswers<Part>> {
  const tasks = roots.map((root) => ({ ...setup, root, question: name, args }));
  return gather((await sweep(tasks, host)) as RootOutcome<Part>[]);
}

export function gather<Part>(outcomes: readonly RootOutcome<Part>[]): RootAnswers<Part> {
  // Files that do not evaluate alone are loaded through a root that includes them, which may be the same for several.
  const parts = new Map(outcomes.flatMap((each) => (each.failure ? [] : [[each.root, each.part] as const])));
  return {
    parts: Array.from(parts, ([root, part]) => ({ root, part })),
    failures: outcomes.flatMap(({ failure }) => failure ?? []),
    files: [...new Set(outcomes.flatMap(({ files }) => files))],
  };
}
