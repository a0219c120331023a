import type { Database } from "../inspect/database.ts";
import type { Cursor } from "../inspect/source/files.ts";
import type { Place } from "./types.ts";

/** A caller's path, such as an editor's absolute one, need not be spelled as the load spelled it. */
export function cursorAt({ context: { reader, sources } }: Database, { file, line, character }: Place): Cursor {
  if (!Number.isInteger(line) || line < 1 || !Number.isInteger(character) || character < 0) {
    throw new TypeError("a place needs a line from 1 and a character from 0");
  }
  const paths = sources.files.map(({ path }) => path);
  if (paths.includes(file)) return { file, line, character };
  const identity = reader.identify(file);
  return { file: paths.find((path) => reader.identify(path) === identity) ?? file, line, character };
}
