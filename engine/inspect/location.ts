import { toDisplay } from "../context/bytes.ts";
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
  const characterAt = (position: Position, line: number): number =>
    file.isAscii
      ? position - file.lineStart(line)
      : toDisplay(sources.textOf({ start: file.lineStart(line), end: position })).length;
  const line = file.lineAt(start);
  const endLine = file.lineAt(end);
  return {
    file: file.path,
    line,
    column: file.columnAt(start),
    character: characterAt(start, line),
    endLine,
    endCharacter: characterAt(end, endLine),
  };
}
