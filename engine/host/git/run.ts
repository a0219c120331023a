// The one place that runs git. Callers use only its plumbing, which has no hooks, filters, diff drivers or signatures.
import { spawnSync } from "node:child_process";
import { delimiter, isAbsolute, join } from "node:path";
import { statOf } from "../folders.ts";
import { describeSystemError } from "../system-error.ts";

/** Its message is for the user. */
export class GitError extends Error {}

const MAX_OUTPUT_BYTES = 2 ** 30;
/** Whatever reads the index would start a repository's file-system monitor. */
const OPTIONS = ["--no-pager", "-c", "core.fsmonitor="];
/** A partial clone fetches what it lacks, with a program that it names itself. An old git knows only the second. */
const NO_FETCHING = { GIT_NO_LAZY_FETCH: "1", GIT_ALLOW_PROTOCOL: "" };
/** In a hook these are set, and would lead every call to that hook's repository. */
const REDIRECTING = /^GIT_(DIR|WORK_TREE|COMMON_DIR|INDEX_FILE|OBJECT_DIRECTORY|PREFIX|\w+_PATHSPECS)$/i;

export interface GitResult {
  readonly status: number | null;
  readonly output: Buffer;
  readonly complaint: string;
}

export function tryGit(folder: string, words: readonly string[], input = ""): GitResult {
  const inherited = Object.entries(process.env).filter(([name]) => !REDIRECTING.test(name));
  const { error, status, stdout, stderr } = spawnSync(findGit(), [...OPTIONS, "-C", folder, ...words], {
    input,
    env: { ...Object.fromEntries(inherited), ...NO_FETCHING, GIT_OPTIONAL_LOCKS: "0", LC_ALL: "C" },
    maxBuffer: MAX_OUTPUT_BYTES,
    windowsHide: true,
  });
  if (error && status === null) throw new GitError(`cannot run git: ${describeSystemError(error)}`);
  const said = stderr.toString().trim();
  return { status, output: stdout, complaint: /^fatal: (.*)/m.exec(said)?.[1] ?? said };
}

/** @param highestStatus Some commands say "none" with an exit code of 1. */
export function git(folder: string, words: readonly string[], input = "", highestStatus = 0): Buffer {
  const { status, output, complaint } = tryGit(folder, words, input);
  if (status === null || status > highestStatus) throw new GitError(`git failed in ${folder}: ${complaint}`);
  return output;
}

export function linesOf(output: Buffer, separator = "\n"): string[] {
  return output.toString().split(separator).slice(0, -1);
}

/** Never in the working folder, where Windows would look first, and where a repository may have a `git` of its own. */
function findGit(): string {
  const name = process.platform === "win32" ? "git.exe" : "git";
  const folders = (process.env.PATH ?? "").split(delimiter).filter((folder) => isAbsolute(folder));
  const found = folders.map((folder) => join(folder, name)).find((path) => statOf(path)?.isFile());
  if (found === undefined) throw new GitError("reading a revision needs git, which is not on the PATH");
  return found;
}
