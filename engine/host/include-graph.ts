import { basename, dirname, join, normalize, sep } from "node:path";
import { isInside } from "../is-inside.ts";
import type { Files } from "./include-folders.ts";
import { comesFirst, scanIncludes } from "./include-scan.ts";

export interface Inclusion {
  readonly includer: string;
  /** Whether the includer defines nothing before it. */
  readonly comesFirst: boolean;
}

/** Who includes whom among some files, judged from their text and places alone. Paths are absolute. */
export class IncludeGraph {
  private readonly byBaseName = new Map<string, (Inclusion & { readonly name: string })[]>();
  private readonly includeCounts = new Map<string, number>();

  constructor(
    files: readonly string[],
    private readonly includeDirs: readonly string[],
    { reader, limits }: Files,
  ) {
    for (const includer of new Set(files)) {
      const result = reader.read(includer, limits);
      if (result.kind !== "text") continue;
      const includes = scanIncludes(result.text);
      this.includeCounts.set(includer, includes.length);
      includes.forEach((include, index) => {
        const name = normalize(include.name);
        const inclusions = this.byBaseName.get(basename(name)) ?? [];
        inclusions.push({ includer, name, comesFirst: index === 0 && comesFirst(result.text, include) });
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
