import type { ByteString } from "../../context/bytes.ts";
import type { Message, Note } from "../../context/diagnostics.ts";
import { NO_POSITION, type Position, type SourceFile } from "../../context/sources.ts";
import type { TableGenContext } from "../context.ts";
import * as messages from "../messages.ts";

/** The statements that define a name: its own, and then the loops and `defm`s that it came through. */
export type DefiningPlaces = readonly Position[];

/** The error for a name that is taken. Where one statement has defined it twice, its file was included twice. */
export function redefinition(
  context: TableGenContext,
  what: string,
  name: ByteString,
  first: DefiningPlaces,
  again: DefiningPlaces,
): { message: Message; notes: Note[] } {
  const { sources, reader } = context;
  for (let index = 0; index < Math.min(first.length, again.length); index++) {
    const earlier = sources.fileAt(first[index]);
    const later = sources.fileAt(again[index]);
    const isSameText = first[index] - earlier.base === again[index] - later.base;
    if (earlier === later || !isSameText || reader.identify(earlier.path) !== reader.identify(later.path)) continue;
    return {
      message: messages.includedTwice(later.path, what, name),
      notes: [
        ...includeChain(context, earlier, "it is first included here"),
        ...includeChain(context, later, "it is included again here"),
      ],
    };
  }
  return {
    message: messages.alreadyDefined(what, name),
    notes: [{ text: "it was first defined here", position: first[0] }],
  };
}

/** Stops at a name that a top-level statement at `position` defines again. */
export function failRedefined(
  context: TableGenContext,
  what: string,
  name: ByteString,
  first: Position,
  position: Position,
): never {
  const { message, notes } = redefinition(context, what, name, [first], [position]);
  return context.failAt(message, position, notes);
}

function includeChain({ sources }: TableGenContext, file: SourceFile, text: string): Note[] {
  if (file.includedAt === NO_POSITION) return [{ text: "it is first read as the root", position: NO_POSITION }];
  const notes: Note[] = [];
  for (let position = file.includedAt; position !== NO_POSITION; position = sources.fileAt(position).includedAt)
    notes.push({ text: notes.length === 0 ? text : "from a file that is included here", position });
  return notes;
}
