import type { Position, Sources } from "../../../context/sources.ts";
import type { Database } from "../../../inspect/database.ts";
import { EventKind, eventsOf, type Write } from "../../history/events.ts";
import { framesOf, positionOfFrame } from "../../history/origin.ts";
import { RecordKind, type TableRecord } from "../../records/record.ts";
import { defmName } from "../explain/describe-event.ts";
import { tableGenOf } from "../open.ts";
import { letScope } from "../source/let-scopes.ts";
import { extentOfIf, extentOfLet } from "./extents.ts";

/** A statement that a `let` would have to be around to reach a record. */
export interface Anchor {
  readonly position: Position;
  readonly title: string;
  /** For a multiclass that another lists as a parent, its name. */
  readonly parent?: string;
}

export function anchorsOf(sources: Sources, record: TableRecord): Anchor[] {
  const uses = framesOf(record).flatMap((frame): Anchor[] => {
    if (frame.kind === "round") return [];
    const { user, arguments: written } = frame;
    const position = positionOfFrame(frame);
    if ("label" in user) return [{ position, title: `multiclass ${user.label}`, parent: written.target.label }];
    return [{ position, title: defmName(sources, user) }];
  });
  return [{ position: record.position, title: record.kind === RecordKind.Class ? "this class" : "this def" }, ...uses];
}

/** In lines, from a position to a stretch of text. Infinite if they are in different files. */
export function linesBetween(sources: Sources, position: Position, start: Position, end = start): number {
  const file = sources.fileAt(position);
  if (start < file.base || start > file.base + file.text.length) return Infinity;
  const line = file.lineAt(position);
  return Math.max(0, file.lineAt(start) - line, line - file.lineAt(end));
}

/** One sentence on why the let with this id, which does not reach the record, does not. */
export function whyMissed(database: Database, record: TableRecord, id: number): string {
  const { context, model } = tableGenOf(database);
  const write = context.lets[id];
  if (context.stopIn(record)) return "It had not been applied when an error cut this record short.";
  const scope = letScope(database, id);
  const className = write.place === "body" ? /^in class (\w+)/.exec(scope)?.[1] : undefined;
  if (className !== undefined) {
    const isParent = model.superclassesOf(record).some((parent) => model.nameOf(parent) === className);
    return isParent
      ? `It is ${scope}, but had not been read yet when this record inherited from that class.`
      : `It is ${scope}, which this record does not inherit from.`;
  }
  return (
    inOtherBranch(database, record, write) ??
    (write.place === "body"
      ? `It is ${scope.replace(/^in/, "in the body of")}, and applies to that alone.`
      : outsideOf(database, record, write, scope))
  );
}

function inOtherBranch(database: Database, record: TableRecord, { position }: Write): string | undefined {
  const { sources } = database.context;
  for (const frame of framesOf(record)) {
    if (frame.kind !== "round" || frame.loop.kind === "foreach") continue;
    const { kind, position: start } = frame.loop;
    if (position < start || linesBetween(sources, start, position) === Infinity) continue;
    const { middle, end } = extentOfIf(database, start);
    if (position >= end || position < middle === (kind === "then")) continue;
    const line = sources.fileAt(start).lineAt(start);
    return `It is in the other branch of the if at line ${line}: this record comes from the ${kind} branch.`;
  }
  return undefined;
}

function outsideOf(database: Database, record: TableRecord, { position }: Write, scope: string): string {
  const { sources } = database.context;
  if (eventsOf(record.history)[0].kind === EventKind.Instantiate)
    return "This record is made by Class<args> in a value, and no let around a statement applies to such a record.";
  const { end, hasBraces } = extentOfLet(database, position);
  const distance = (anchor: Anchor): number => linesBetween(sources, anchor.position, position, end);
  const anchors = anchorsOf(sources, record).filter((anchor) => distance(anchor) < Infinity);
  const heir = anchors.find((anchor) => anchor.parent && position < anchor.position && anchor.position < end);
  if (heir)
    return `A let around ${heir.title} reaches the defs in its body, not those that it inherits from ${heir.parent}.`;
  const nearest = anchors.sort((left, right) => distance(left) - distance(right)).at(0);
  if (nearest === undefined)
    return `It is ${scope || "around no record"}, and no statement that made this record is under it.`;
  const file = sources.fileAt(position);
  const target = `${nearest.title} at line ${file.lineAt(nearest.position)}`;
  if (nearest.position < position) return `It comes after ${target}${scope && `, and is ${scope}`}.`;
  return hasBraces
    ? `Its block ends at line ${file.lineAt(end)}, before ${target}.`
    : `It has no braces, so it covers one statement, which ends at line ${file.lineAt(end)}, before ${target}.`;
}
