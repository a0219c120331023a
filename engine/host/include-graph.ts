import { basename, dirname, join, normalize, sep } from "node:path";
import { isInside } from "../is-inside.ts";
import type { FileAccess } from "./caching-reader.ts";
import { sharedDepth } from "./folders.ts";
import { comesFirst, scanIncludes } from "./include-scan.ts";

export interface Inclusion {
  readonly includer: string;
  /** Whether the includer defines nothing before it. */
  readonly comesFirst: boolean;
}

/** Who includes whom among some files, judged from their text and places alone. Paths are absolute. */
export class IncludeGraph {
  private readonly byBaseName = new Map<string, (Inclusion & { readonly name: string })[]>();
  private readonly namesakes = new Map<string, string[]>();
  private readonly includeCounts = new Map<string, number>();

  constructor(
    files: readonly string[],
    private readonly includeDirs: readonly string[],
    { reader, limits }: FileAccess,
  ) {
    for (const includer of new Set(files)) {
      const text = reader.peek(includer, limits);
      if (text === undefined) continue;
      const includes = scanIncludes(text);
      this.namesakes.set(basename(includer), [...(this.namesakes.get(basename(includer)) ?? []), includer]);
      this.includeCounts.set(includer, includes.length);
      includes.forEach((include, index) => {
        const name = normalize(include.name);
        const inclusions = this.byBaseName.get(basename(name)) ?? [];
        inclusions.push({ includer, name, comesFirst: index === 0 && comesFirst(text, include) });
        this.byBaseName.set(basename(name), inclusions);
      });
    }
  }

  includeCount(file: string): number {
    return this.includeCounts.get(file) ?? 0;
  }

  inclusionsOf(file: string): Inclusion[] {
    const named = this.byBaseName.get(basename(file)) ?? [];
    return named.filter(({ includer, name }) => includer !== file && this.leadsTo(file, name, dirname(includer)));
  }

  private leadsTo(file: string, name: string, from: string): boolean {
    const beside = join(from, name);
    if (name === file || beside === file) return true;
    if (this.includeCounts.has(beside) || !file.endsWith(sep + name)) return false;
    // Each copy of a tree includes its own files.
    const isNearer = (other: string): boolean =>
      other.endsWith(sep + name) && sharedDepth(dirname(other), from) > sharedDepth(dirname(file), from);
    if (this.namesakes.get(basename(file))?.some(isNearer)) return false;
    // Many folders have an Options.td, so a bare name must be in a folder that the includer can see.
    const folder = dirname(file);
    return (
      name.includes(sep) ||
      isInside(folder, from) ||
      this.includeDirs.includes(folder) ||
      basename(folder) === "include"
    );
  }
}
