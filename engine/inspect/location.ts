import { NO_POSITION, type Position, type Sources } from "../context/sources.ts";

/** A place in a file, as plain data. */
export interface SourceLocation {
  readonly file: string;
  readonly line: number;
  /** In bytes from 1, as diagnostics print it. */
  readonly column: number;
  /** The marked text, in UTF-16 units of the decoded file from 0, as editors count. */
  readonly character: number;
  readonly endLine: number;
  readonly endCharacter: number;
}

export function locate(sources: Sources, start: Position, end: Position = start): SourceLocation | undefined {
  if (start === NO_POSITION) return undefined;
  const file = sources.fileAt(start);
  return {
    file: file.path,
    line: file.lineAt(start),
    column: file.columnAt(start),
    character: file.characterAt(start),
    endLine: file.lineAt(end),
    endCharacter: file.characterAt(end),
  };
}
