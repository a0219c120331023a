import type { Database, Work } from "../database.ts";
import type { Datum } from "../query/data.ts";

/** Something a user asks of all the roots in a folder. Each root answers on its own thread, with plain data. */
export interface ProjectQuestion<Args = never, Part = unknown, Whole = unknown> {
  /** By which a thread finds it. */
  readonly name: string;
  /** @param folder Absolute, and without links. */
  ofRoot(database: Database, args: Args, folder: string): Work<Part>;
  /** Of the roots that loaded, of which there is at least one. Throws a `QuestionError` for what none understood. */
  join(parts: readonly RootPart<Part>[], args: Args): Whole;
}

export interface RootPart<Part> {
  readonly root: string;
  readonly part: Part;
}

/** Something that one or more roots have, with where it is written. */
export interface ProjectRow {
  /** In the first of the roots: an anonymous def has another number in each. */
  readonly name: string;
  readonly kind: "def" | "class" | "let";
  readonly label?: string;
  /** Absolute, and without links. */
  readonly file: string;
  readonly line: number;
  readonly cells: readonly (Datum | undefined)[];
  readonly roots: readonly string[];
}
