import { toDisplay, type ByteString } from "../../../context/bytes.ts";
import type { Database } from "../../../inspect/database.ts";
import { pathsOf } from "../../../inspect/file-paths.ts";
import { neverRead, readingsOf } from "../../../inspect/source/files.ts";
import { Scanner } from "../../syntax/scanner.ts";
import { Token } from "../../syntax/tokens.ts";
import { locationOf } from "../explain/written-text.ts";
import type { NearMiss } from "./answers.ts";

const OBSTACLE = "An #ifdef or #ifndef around it switches it off.";

/** The defs and classes of a name in text that the preprocessor skipped. */
export function switchedOff(database: Database, name: ByteString): NearMiss[] {
  const { sources } = database.context;
  const misses: NearMiss[] = [];
  for (const skipped of pathsOf(database).flatMap((path) => neverRead(readingsOf(database, path)))) {
    const text = sources.textOf(skipped);
    if (!text.includes(name)) continue;
    const scanner = new Scanner(text);
    let previous = "";
    for (let token = scanner.next(); token !== Token.End; token = scanner.next()) {
      if (token === Token.Comment) continue;
      const word = text.slice(scanner.start, scanner.end);
      if (word === name && (previous === "def" || previous === "class")) {
        const location = locationOf(sources, {
          start: skipped.start + scanner.start,
          end: skipped.start + scanner.end,
        });
        misses.push([{ text: `${previous} ${toDisplay(name)}`, location, obstacle: OBSTACLE }]);
      }
      previous = word;
    }
  }
  return misses;
}
