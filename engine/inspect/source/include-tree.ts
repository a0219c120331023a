import { NO_POSITION, type SourceFile } from "../../context/sources.ts";
import type { Database } from "../database.ts";
import { locate, type SourceLocation } from "../location.ts";
import { readingsOf } from "./files.ts";

export interface IncludedFile {
  readonly file: string;
  /** 0 for the root. */
  readonly depth: number;
  readonly lines: number;
  readonly includedAt: SourceLocation | undefined;
  /** An earlier `include` has read the file already. */
  readonly isRepeat: boolean;
  readonly errors: number;
}

/** Each reading of each file, in the order of reading, so a file's includes follow it. */
export function includeTree(database: Database): IncludedFile[] {
  const { sources, diagnostics } = database.context;
  const errors = new Map<SourceFile, number>();
  for (const { severity, position } of diagnostics.all) {
    if (severity !== "error" || position === NO_POSITION) continue;
    const file = sources.fileAt(position);
    errors.set(file, (errors.get(file) ?? 0) + 1);
  }
  const depths = new Map<SourceFile | undefined, number>([[undefined, -1]]);
  return sources.files.map((file) => {
    const includer = file.includedAt === NO_POSITION ? undefined : sources.fileAt(file.includedAt);
    const depth = (depths.get(includer) ?? 0) + 1;
    depths.set(file, depth);
    const [first] = readingsOf(database, file.path);
    return {
      file: file.path,
      depth,
      // A last line end starts no line.
      lines: first.lineCount - Number(first.lineText(first.lineCount) === ""),
      includedAt: locate(sources, file.includedAt),
      isRepeat: file !== first,
      errors: errors.get(file) ?? 0,
    };
  });
}
