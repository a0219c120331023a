import { pathsNamed } from "../../inspect/file-paths.ts";
import type { SourceLocation } from "../../inspect/location.ts";
import { folderTest, realFiles } from "../../inspect/project/identity.ts";
import type { ProjectQuestion, ProjectRow } from "../../inspect/project/question.ts";
import { append } from "../../inspect/query/caches.ts";
import { QuestionError } from "../../inspect/question.ts";
import { letSummaries, neverWinningLets } from "./explain/lets.ts";
import type { NeverWinningLet, Rival } from "./explain/answers.ts";
import { itemOf, type ListedLet } from "./report/lets.ts";

/** Its counts are sums over the roots that read it. Its cells are its verdict and its number of losses. */
export type ProjectLet = ListedLet & ProjectRow;

type RootLet = ListedLet & { readonly isInFolder: boolean };

/** What holds in one root outweighs those after it. */
const VERDICTS: readonly NeverWinningLet["verdict"][] = ["overridden", "equal", "unused"];

export interface LetsWanted {
  readonly neverWins: boolean;
  /** Only those in the files of this name. */
  readonly at?: string;
  readonly hideForeign?: boolean;
}

/** A root that did not read the file `at` gives nothing. */
export const projectLets: ProjectQuestion<LetsWanted, RootLet[] | undefined, ProjectLet[]> = {
  name: "lets",

  *ofRoot(database, { neverWins, at }, folder) {
    const paths = at === undefined ? undefined : pathsNamed(database, at);
    if (paths?.length === 0) return undefined;
    const realFile = database.index(realFiles);
    const placed = <Item extends { location: SourceLocation }>(item: Item): Item => ({
      ...item,
      location: { ...item.location, file: realFile(item.location.file) },
    });
    const lets: ListedLet[] = yield* letSummaries(database);
    for (const loser of neverWins ? yield* database.slowIndex(neverWinningLets) : [])
      lets[loser.id] = { ...loser, beatenBy: loser.beatenBy.map(placed) };
    const isInFolder = folderTest(database, folder);
    return lets
      .filter(({ location }) => !paths || paths.includes(location.file))
      .map((each) => ({ ...placed(each), isInFolder: isInFolder(each.location.file) }));
  },

  join(parts, { neverWins, at, hideForeign }) {
    if (parts.every(({ part }) => !part)) throw new QuestionError(`no root read a file named '${at}'`);
    const byPlace = new Map<string, (RootLet & { root: string })[]>();
    for (const { root, part = [] } of parts) for (const each of part) append(byPlace, placeOf(each), { ...each, root });
    return [...byPlace.values()]
      .filter((readings) => !neverWins || readings.every(({ wins }) => wins === 0))
      .filter(([{ isInFolder }]) => isInFolder || !hideForeign)
      .sort(([left], [right]) => Number(right.isInFolder) - Number(left.isInFolder))
      .map(sumUp);
  },
};

function sumUp(readings: readonly (ListedLet & { root: string })[]): ProjectLet {
  const [first] = readings;
  const [wins, loses] = (["wins", "loses"] as const).map((key) => readings.reduce((sum, each) => sum + each[key], 0));
  const verdict = VERDICTS.find((each) => readings.some((reading) => reading.verdict === each));
  const rivals = new Map<string, Rival>();
  for (const rival of readings.flatMap(({ beatenBy = [] }) => beatenBy))
    rivals.set(placeOf(rival), { ...rival, defs: rival.defs + (rivals.get(placeOf(rival))?.defs ?? 0) });
  // The first root is the one to open, so it is one where there is something to see.
  const roots = [...readings].sort((left, right) => right.loses - left.loses).map(({ root }) => root);
  return {
    ...first,
    wins,
    loses,
    verdict,
    beatenBy: [...rivals.values()].sort((left, right) => right.defs - left.defs),
    name: itemOf(first),
    kind: "let",
    file: first.location.file,
    line: first.location.line,
    cells: [verdict, BigInt(loses)],
    roots: [...new Set(roots)],
  };
}

function placeOf({ location: { file, line, column } }: { location: SourceLocation }): string {
  return `${file}:${line}:${column}`;
}
