import type { Message } from "./diagnostics.ts";
import type { Position, SourceFile } from "./sources.ts";

/** The message of a syntax error, unless its line holds a NUL byte: that is then the thing to tell. */
export function blamingNul(message: Message, file: SourceFile, position: Position): Message {
  if (!file.lineText(file.lineAt(position)).includes("\0")) return message;
  return {
    code: "nul-byte",
    text: "this line holds a NUL byte: the file may be binary, or UTF-16 without a byte-order mark; save it as UTF-8",
  };
}
