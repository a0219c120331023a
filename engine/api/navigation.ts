import type { Database } from "../inspect/database.ts";
import { pathsOf, pathsOfFile } from "../inspect/file-paths.ts";
import type { Cursor } from "../inspect/source/files.ts";
import type { Place } from "./types.ts";

/** A caller's path, such as an editor's absolute one, need not be spelled as the load spelled it. */
export function cursorAt(database: Database, { file, line, character }: Place): Cursor {
  if (!Number.isInteger(line) || line < 1 || !Number.isInteger(character) || character < 0) {
    throw new TypeError("a place needs a line from 1 and a character from 0");
  }
  const isAsRead = pathsOf(database).includes(file);
  return { file: isAsRead ? file : (pathsOfFile(database, file).at(0) ?? file), line, character };
}
