import * as v from "valibot";
import type { Position } from "../../../context/sources.ts";
import { EventKind } from "../../history/events.ts";
import { positionOfFrame } from "../../history/origin.ts";
import type { TableRecord } from "../../records/record.ts";
import { Token } from "../../syntax/tokens.ts";
import { recordRef, type RecordRef } from "../../../inspect/browse/record-ref.ts";
import type { Database, Work } from "../../../inspect/database.ts";
import { append } from "../../../inspect/query/caches.ts";
import { inSteps } from "../../../inspect/query/steps.ts";
import { QuestionError } from "../../../inspect/question.ts";
import { pageEntries } from "../../../inspect/table/paging.ts";
import { tableGenOf } from "../open.ts";
import { cursorSchema, positionAt } from "../../../inspect/source/files.ts";
import { excerpt, type Excerpt } from "../../../inspect/source/reference-page.ts";
import { scannedFile, type ScannedFile } from "./scanned-file.ts";

const MAKERS: readonly number[] = [Token.Def, Token.Defm, Token.Foreach, Token.If, Token.Multiclass];

/** The defs that each statement had a part in making, by the place that histories give it. */
export type MadeIndex = ReadonlyMap<Position, readonly TableRecord[]>;

export function* madeIndex(database: Database): Work<MadeIndex> {
  const { defs } = tableGenOf(database).model;
  const index = new Map<Position, TableRecord[]>();
  const add = (position: Position, def: TableRecord): void => {
    if (index.get(position)?.at(-1) !== def) append(index, position, def);
  };
  yield* inSteps(defs.length, 4_000, (id) => {
    const def = defs[id];
    add(def.position, def);
    // Not `framesOf`: the order does not matter here, and finding it would take most of the time.
    for (let event = def.history; event !== undefined; event = event.previous) {
      if (event.kind !== EventKind.Substitute) continue;
      for (let frame = event.subject; frame !== undefined; frame = frame.outer) {
        add(positionOfFrame(frame), def);
        if (frame.kind === "expansion") add(frame.arguments.target.position, def);
      }
    }
  });
  return index;
}

/** What the statement that starts at this token made. None if it is no kind that makes defs. */
export function madeBy(index: MadeIndex, scanned: ScannedFile, at: number): readonly TableRecord[] | undefined {
  const { kind, start } = scanned.tokens[at];
  if (!MAKERS.includes(kind)) return undefined;
  const next = scanned.beside(at, 1);
  // A multiclass, and a def that has a name, are known by the place of the name.
  const isNamed = (kind === Token.Def || kind === Token.Multiclass) && next?.kind === Token.Identifier;
  const lists = (isNamed ? [start, next.start] : [start])
    .flatMap((position) => scanned.everywhere(position))
    .map((position) => index.get(position))
    .filter((list) => list !== undefined);
  return lists.length === 1 ? lists[0] : lists.flat();
}

export const madeDefsSchema = v.object({ at: cursorSchema, filter: v.optional(v.string(), ""), ...pageEntries });

export interface MadeDefs {
  readonly statement: Excerpt;
  /** Before the filter. */
  readonly made: number;
  readonly total: number;
  /** In the order of making. */
  readonly rows: readonly RecordRef[];
}

/** A page of the defs made by the statement whose keyword is at the cursor. */
export function* madeDefs(
  database: Database,
  { at, filter, start, count }: v.InferOutput<typeof madeDefsSchema>,
): Work<MadeDefs> {
  const { model } = tableGenOf(database);
  const scanned = scannedFile(database, at.file);
  const position = positionAt(database, at);
  const keyword = scanned.indexAt(position ?? 0);
  const isThere = position !== undefined && scanned.tokens[keyword]?.start === position;
  const defs = isThere && madeBy(yield* database.slowIndex(madeIndex), scanned, keyword);
  if (!defs) throw new QuestionError("no statement that makes defs starts at that place; the file may have changed");
  const wanted = filter.toLowerCase();
  const matches = (def: TableRecord): boolean =>
    `${model.nameOf(def)} ${model.labelOf(def) ?? ""}`.toLowerCase().includes(wanted);
  const kept = wanted === "" ? defs : defs.filter(matches);
  return {
    statement: excerpt(database, scanned.tokens[keyword]),
    made: defs.length,
    total: kept.length,
    rows: kept.slice(start, start + count).map((def) => recordRef(model, def)),
  };
}
