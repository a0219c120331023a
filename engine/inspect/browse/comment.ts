import { toDisplay } from "../../context/bytes.ts";
import { NO_POSITION, type Position, type SourceFile, type Sources } from "../../context/sources.ts";

const MAX_LINES = 60;
const LINE_COMMENT = /^\s*\/\/+ ?(.*)$/;
const RULE = /^\s*(===.*===\/*|[-=*/]{4,})\s*$/;
const TRAILING_COMMENT = /^(?:[^"/]|"(?:[^"\\]|\\.)*"|\/(?!\/))*\/\/+<? ?(.*)$/;
const MAX_LINE_LENGTH = 1_000;

/** The `//` lines just above a declaration, or else the comment that ends its line. */
export function commentAt(sources: Sources, position: Position): string | undefined {
  if (position === NO_POSITION) return undefined;
  const file = sources.fileAt(position);
  const line = file.lineAt(position);
  const lines: string[] = [];
  for (let above = line - 1; above >= 1 && lines.length < MAX_LINES; above--) {
    const text = LINE_COMMENT.exec(file.lineText(above))?.[1];
    if (text === undefined) break;
    // An indented comment under a trailing one continues it, and so belongs to the line before.
    if (above > 1 && continuesTrailingComment(file.lineText(above - 1), file.lineText(above))) {
      lines.length = 0;
      break;
    }
    if (!RULE.test(text)) lines.unshift(text);
  }
  const comment = lines.join("\n").trim() || trailingComment(file, line);
  return comment ? toDisplay(comment) : undefined;
}

function trailingComment(file: SourceFile, line: number): string | undefined {
  const text = file.lineText(line);
  const first = text.length > MAX_LINE_LENGTH ? undefined : TRAILING_COMMENT.exec(text)?.[1];
  if (first === undefined) return undefined;
  const lines = [first];
  for (let below = line + 1; below <= file.lineCount && lines.length < MAX_LINES; below++) {
    const next = LINE_COMMENT.exec(file.lineText(below))?.[1];
    if (next === undefined || !continuesTrailingComment(text, file.lineText(below))) break;
    lines.push(next);
  }
  return lines.join("\n").trim();
}

function continuesTrailingComment(previous: string, line: string): boolean {
  return !LINE_COMMENT.test(previous) && previous.startsWith("//", line.indexOf("//"));
}
