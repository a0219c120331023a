import { memoize } from "../../../context/memoize.ts";
import type { Position } from "../../../context/sources.ts";
import { findRecord, recordRef, type RecordKey } from "../../../inspect/browse/record-ref.ts";
import type { Database } from "../../../inspect/database.ts";
import { append } from "../../../inspect/query/caches.ts";
import { QuestionError } from "../../../inspect/question.ts";
import { EventKind, type Write } from "../../history/events.ts";
import { fieldEventsOf } from "../../history/writes.ts";
import type { TableRecord } from "../../records/record.ts";
import type { Name } from "../../values/names.ts";
import { explainerOf } from "../explain/explainer.ts";
import { describeLet } from "../explain/lets.ts";
import { fieldWrites, letIds } from "../explain/writes.ts";
import { tableGenOf } from "../open.ts";
import type { LetInRecord, MissedLet } from "./answers.ts";
import { extentOfLet } from "./extents.ts";
import { anchorsOf, linesBetween, whyMissed } from "./let-reasons.ts";

const NEAR_LINES = 20;
/** On each side, in the order of making. */
const NEIGHBOURS = 8;
const MOST_LETS = 5;

/**
 * The lets of a field that do not reach a record, nearest first: those written near a statement that made it, and those
 * that set the field in the defs beside it.
 */
export function missedLets(database: Database, key: RecordKey, fieldName: string): MissedLet[] {
  const { context, model } = tableGenOf(database);
  const { sources } = context;
  const record = findRecord(model, key) as TableRecord;
  const field = explainerOf(database).field(record, fieldName);
  if (context.stopIn(record)) return [];
  const reaching = new Set(letsIn(record, field));
  const anchors = anchorsOf(sources, record);
  const distanceTo = (start: Position, end?: Position): number =>
    Math.min(...anchors.map(({ position }) => linesBetween(sources, position, start, end)));

  const near = new Map<Write, { distance: number; neighbour?: TableRecord }>();
  for (const write of database.index(letsByField).get(field) ?? []) {
    if (reaching.has(write) || distanceTo(write.position) === Infinity) continue;
    const end = write.place === "outer" ? database.index(letEnds)(write) : undefined;
    const distance = distanceTo(write.position, end);
    if (distance <= NEAR_LINES) near.set(write, { distance });
  }
  for (const neighbour of neighboursOf(context.defs, record)) {
    const write = letsIn(neighbour, field).at(0);
    if (write === undefined || reaching.has(write) || near.get(write)?.neighbour) continue;
    const isBeside = anchorsOf(sources, neighbour).some(({ position }) => distanceTo(position) <= NEAR_LINES);
    const distance = near.get(write)?.distance ?? Math.min(NEAR_LINES, distanceTo(neighbour.position));
    if (isBeside) near.set(write, { distance, neighbour });
  }
  return [...near]
    .sort(([left, one], [right, other]) => one.distance - other.distance || left.position - right.position)
    .slice(0, MOST_LETS)
    .map(([write, { neighbour }]) => {
      const id = database.index(letIds).get(write) as number;
      const reason = whyMissed(database, record, id);
      return { ...told(database, id), reason, ...(neighbour && { neighbour: recordRef(model, neighbour) }) };
    });
}

/** Whether the field has its default, and not because a let says so. */
export function isLeftAlone(database: Database, key: RecordKey, field: string): boolean {
  const explainer = explainerOf(database);
  const record = findRecord(explainer.model, key) as TableRecord;
  const name = explainer.field(record, field);
  return explainer.model.hasDefault(record, record.layout.slotOf(name)) && letsIn(record, name).length === 0;
}

/** For any let, however far from the record. */
export function letInRecord(database: Database, key: RecordKey, id: number): LetInRecord {
  const { context, model } = tableGenOf(database);
  if (id >= context.lets.length) throw new QuestionError(`there is no let with the id ${id}`);
  const record = findRecord(model, key) as TableRecord;
  const { field } = context.lets[id];
  const writes = record.layout.slotOf(field) < 0 ? [] : fieldWrites(database, key, field.text);
  const own = writes.filter(({ letId }) => letId === id);
  const write = own.find(({ wins }) => wins) ?? own.at(0);
  if (write === undefined) return { ...told(database, id), fate: "misses", reason: whyMissed(database, record, id) };
  return { ...told(database, id), fate: write.wins ? "wins" : "loses", reason: write.rule };
}

function told(database: Database, id: number): Pick<MissedLet, "text" | "location"> {
  const { target, text, location } = describeLet(database, id);
  return { text: `let ${target} = ${text}`, location };
}

/** Latest first. */
function letsIn(record: TableRecord, field: Name): Write[] {
  if (record.layout.slotOf(field) < 0) return [];
  return (fieldEventsOf(record.history, new Set([field])).get(field) ?? []).flatMap(({ event }) =>
    event.kind === EventKind.Assign && event.subject.place !== "declaration" ? [event.subject] : [],
  );
}

/** Nearest first. */
function neighboursOf(defs: readonly TableRecord[], record: TableRecord): TableRecord[] {
  const index = defs.indexOf(record);
  if (index < 0) return [];
  const steps = Array.from({ length: NEIGHBOURS }, (_, step) => step + 1);
  return steps.flatMap((step) => [defs[index - step], defs[index + step]]).filter((def) => def !== undefined);
}

function letsByField(database: Database): Map<Name, Write[]> {
  const byField = new Map<Name, Write[]>();
  for (const write of tableGenOf(database).context.lets) append(byField, write.field, write);
  return byField;
}

function letEnds(database: Database): (write: Write) => Position {
  return memoize((write) => extentOfLet(database, write.position).end);
}
