import { realPath } from "../host/folders.ts";
import { finish } from "../inspect/database.ts";
import { pathsOf } from "../inspect/file-paths.ts";
import { loadDatabase } from "../load.ts";
import { findProjectQuestion } from "./questions.ts";
import { failureOf, requestForRoot, type RootOutcome, type RootTask } from "./root-task.ts";

/** A root with any error gives no answer: a part of one would pass for the whole. */
export async function answerRoot(task: RootTask): Promise<RootOutcome> {
  if ("diff" in task) return (await import("./diff-root.ts")).diffRoot(task);
  const question = await findProjectQuestion(task.question);
  const { database, setup } = await loadDatabase(requestForRoot(task), { discovery: task.discovery });
  const files = pathsOf(database);
  const failure = failureOf(task.root, database.context.diagnostics.all, database.context.sources);
  if (failure) return { failure, files };
  return { root: setup.root, part: finish(question.ofRoot(database, task.args, realPath(task.request.path))), files };
}
