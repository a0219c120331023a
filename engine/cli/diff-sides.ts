import { isPipe } from "../host/folders.ts";
import type { LoadRequest } from "../host/setup.ts";
import { fileOfOtherRevision, inOwnTree, isSame, mismatchOf, rootToMatch, type Side } from "../host/sides.ts";
import type { Database } from "../inspect/database.ts";
import { pathsOf } from "../inspect/file-paths.ts";
import type { LoadResult } from "../load.ts";
import { UsageError, type Invocation } from "../command.ts";

const SIDES = ["old", "new"] as const;

/** Loads OLD and NEW alike. Only what `keep` makes of each stays, so that two contexts are never in memory together. */
export async function loadSides<Kept>(
  { operands, load, has, value, values }: Invocation,
  keep: (database: Database) => Kept,
): Promise<[Kept, Kept]> {
  const discovers = !has("--no-discovery");
  const isPiped = operands.map((path) => path === "-" || isPipe(path));
  const ownFolders = SIDES.map((side) => values(`--${side}-include`));

  const loadSide = async (index: number, root?: string): Promise<Side & { kept: Kept }> => {
    const own = ownFolders[index];
    const adjust = (shared: LoadRequest): LoadRequest => {
      const alike = isPiped.includes(true)
        ? { ...shared, compared: { borrowedDirs: [] } }
        : inOwnTree(shared, operands[1 - index]);
      const request = discovers ? alike : shared;
      return { ...request, root: root ?? request.root, includeDirs: [...own, ...(request.includeDirs ?? [])] };
    };
    const vet = (loaded: LoadResult): void => {
      const file = discovers && isPiped[index] ? fileOfOtherRevision(sideOf(loaded), own) : undefined;
      if (file === undefined) return;
      throw new UsageError(
        `the ${SIDES[index]} side is a pipe, which holds one file, but it includes ${file}. That would be read from ` +
          "the working tree on both sides, and its changes missed. Use --rev to compare with a git revision, " +
          `or give that side's own folders with --${SIDES[index]}-include`,
      );
    };
    const loaded = await load(operands[index], {
      defines: values(`--${SIDES[index]}-define`),
      offersRoots: false,
      adjust,
      vet,
    });
    return { ...sideOf(loaded), kept: keep(loaded.database) };
  };

  const sides = [await loadSide(0), await loadSide(1)];
  if (!discovers) return [sides[0].kept, sides[1].kept];
  for (const index of value("--root") === undefined ? [0, 1] : []) {
    const root = isPiped[index] ? undefined : rootToMatch(sides[index], sides[1 - index]);
    if (root !== undefined) sides[index] = await loadSide(index, root);
  }
  const [before, after] = sides;
  const mismatch = mismatchOf(before, after) ?? partsOfOneLoad(before, after);
  if (mismatch !== undefined) throw new UsageError(mismatch);
  return [before.kept, after.kept];
}

function sideOf({ setup, database }: LoadResult): Side {
  // A copy, since a path may be a slice that keeps its whole source file alive.
  return structuredClone({ setup, files: pathsOf(database) });
}

function partsOfOneLoad({ setup: left, files }: Side, { setup: right, files: otherFiles }: Side): string | undefined {
  const isOneLoad =
    left.defines.join() === right.defines.join() &&
    files.length === otherFiles.length &&
    files.every((file, index) => isSame(file, otherFiles[index]));
  if (!isOneLoad || isSame(left.opened, right.opened)) return undefined;
  return `${left.opened} and ${right.opened} are both loaded through ${left.root}, which would be compared with itself`;
}
