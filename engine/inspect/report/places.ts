import type { Database } from "../database.ts";
import type { SourceLocation } from "../location.ts";

/** `File.td:12`, with as many folders as it takes to tell the file from the others of the load. */
export function placeText(database: Database, { file, line }: Pick<SourceLocation, "file" | "line">): string {
  return `${database.index(shortNames).get(file) ?? file}:${line}`;
}

function shortNames({ context }: Database): Map<string, string> {
  const endings = new Map(context.sources.files.map(({ path }) => [path, endingsOf(path)]));
  const uses = new Map<string, number>();
  for (const ending of [...endings.values()].flat()) uses.set(ending, (uses.get(ending) ?? 0) + 1);
  return new Map([...endings].map(([path, all]) => [path, all.find((ending) => uses.get(ending) === 1) ?? path]));
}

/** Shortest first. */
function endingsOf(path: string): string[] {
  return [...path.matchAll(/[^\\/]+/g)].map(({ index }) => path.slice(index)).reverse();
}
