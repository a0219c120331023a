import { isPipe, statOf } from "../host/folders.ts";
import { resolveRange } from "../host/git/range.ts";
import { short } from "../host/git/repository.ts";
import type { Revision } from "../host/git/revision.ts";
import type { Database } from "../inspect/database.ts";
import type { EarlierState } from "../inspect/compare/index.ts";
import { loadAcross, type LoadedAcross } from "../revisions.ts";
import { InputError, UsageError, type Invocation } from "../command.ts";

const BORROWED_SHOWN = 3;

/** Loads the two sides of `--rev`. The database is of the new one. */
export async function loadRevisions(invocation: Invocation): Promise<{ oldState: EarlierState; database: Database }> {
  const { operands, value, load, note, report } = invocation;
  const [path] = operands;
  refuseTwoFiles(invocation);
  refusePipe(path);
  const range = resolveRange(path, value("--rev")!);
  let across: LoadedAcross | undefined;
  const { database } = await load(path, {
    offersRoots: false,
    loader: async (request, { discovery } = {}) => (across = await loadAcross(request, range, { discovery })).current,
    vet: ({ database: { context } }) => {
      if (range.current && context.diagnostics.errorCount > 0) note(`these errors are in ${nameOf(range.current)}`);
    },
  });
  const { old, oldState, current } = across!;
  const { root } = current.setup;
  if (old.errors.length > 0) {
    report(old.errors, old.sources);
    throw new InputError(
      `${old.setup.root} does not evaluate in ${nameOf(range.old)}; the lines above are as it has them`,
    );
  }
  if (old.sources.files.every((file) => old.borrowed.includes(file.path)))
    throw new InputError(`git ignores ${root}, and keeps none of the files that it includes`);
  if (old.isAbsent) note(`${nameOf(range.old)} has no ${root}, so all its records are new`);
  else if (current.isAbsent) note(`${nameOf(range.current)} has no ${root}, so all its records are gone`);
  else if (old.setup.root !== root) note(`in ${nameOf(range.old)}, ${root} is ${old.setup.root}`);
  noteBorrowed(invocation, old.borrowed, "on both sides");
  return { oldState, database };
}

/** Whether the operand is a folder that only a revision has. */
export function isFormerFolder({ operands: [path, other], value }: Invocation): boolean {
  if (other !== undefined || path === "-" || statOf(path)) return false;
  const { old, current } = resolveRange(path, value("--rev")!);
  return [old, current].some((side) => side?.hasFolder(path));
}

export function noteBorrowed({ note }: Pick<Invocation, "note">, paths: readonly string[], where: string): void {
  if (paths.length === 0) return;
  const more = paths.length - BORROWED_SHOWN;
  const names = paths.slice(0, BORROWED_SHOWN).join(", ") + (more > 0 ? ` and ${more} more` : "");
  note(`not in this repository, and so the same ${where}: ${names}`);
}

export function refuseTwoFiles({ operands, has }: Invocation): void {
  if (operands.length > 1) throw new UsageError("--rev compares one file with its own revisions, so leave out NEW");
  const ofOneSide = ["--old-include", "--new-include", "--old-define", "--new-define"].find(has);
  if (ofOneSide) throw new UsageError(`${ofOneSide} is for two files, so it does not go with --rev`);
}

export function refusePipe(path: string): void {
  if (path === "-" || isPipe(path)) throw new UsageError("a pipe has no revisions; name a file in a git repository");
}

function nameOf(side: Revision | undefined): string {
  return side ? `commit ${short(side.commit)}` : "the working tree";
}
