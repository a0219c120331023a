import { basename, dirname, join, normalize, sep } from "node:path";
import { isInside } from "../is-inside.ts";
import { entriesOf } from "./folders.ts";
import type { Files } from "./include-folders.ts";
import { comesFirst, scanIncludes } from "./include-scan.ts";

export interface Inclusion {
  readonly includer: string;
  /** Whether the includer defines nothing before it. */
  readonly comesFirst: boolean;
}

/** Large, and no home of the roots that people look for, unless they open one of these itself. */
const SKIPPED_FOLDERS = /^(?:\..*|node_modules|CMakeFiles|tests?|unittests|docs)$/;
const MAX_FOLDERS = 20_000;

export function tableGenFilesIn(folder: string): string[] {
  return entriesOf(folder)
    .filter((entry) => !entry.isDirectory() && isTableGenName(entry.name))
    .map(({ name }) => join(folder, name));
}

/** Shallowest first, so that a huge tree loses its deepest files. Links to folders are not followed. */
export function tableGenFilesUnder(top: string): string[] {
  const files: string[] = [];
  const folders = [top];
  for (const folder of folders) {
    for (const entry of entriesOf(folder)) {
      if (!entry.isDirectory()) {
        if (isTableGenName(entry.name)) files.push(join(folder, entry.name));
      } else if (!SKIPPED_FOLDERS.test(entry.name) && folders.length < MAX_FOLDERS) {
        folders.push(join(folder, entry.name));
      }
    }
  }
  return files;
}

function isTableGenName(name: string): boolean {
  return /\.td$/i.test(name);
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
