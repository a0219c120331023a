import { toDisplay } from "../../../context/bytes.ts";
import type { Sources } from "../../../context/sources.ts";
import type { TableGenContext } from "../../context.ts";
import { EventKind, eventsOf, type Frame } from "../../history/events.ts";
import { framesOf } from "../../history/origin.ts";
import { nameOf } from "../../print/values.ts";
import { RecordKind, type TableRecord } from "../../records/record.ts";
import { Kind } from "../../values/value.ts";
import type { RecordKey } from "../../../inspect/browse/record-ref.ts";
import type { Database } from "../../../inspect/database.ts";
import type { Origin, OriginEntry } from "./answers.ts";
import { headOf, isUnnamed } from "./describe-event.ts";
import { explainerOf } from "./explainer.ts";
import { brief } from "./shown.ts";
import { locationOf, spanAt, writtenText } from "./written-text.ts";

const TEXT_LENGTH = 200;

export function recordOrigin(database: Database, key: RecordKey): Origin {
  const explainer = explainerOf(database);
  const record = explainer.record(key);
  const { sources } = explainer.context;
  const head = headOf(sources, record);
  const entries = [...framesOf(record).map((frame) => entryOf(explainer.context, frame)), ownEntry(sources, record)];
  const { replay } = explainer;
  const name = replay.env.visit(() => replay.nameOf(record));
  const pieces = name.kind === Kind.String ? replay.tracer.piecesOf(name) : [{ text: nameOf(record), span: head }];
  return {
    record: { ...explainer.ref(record), ...(key.via !== undefined && { via: key.via }) },
    entries,
    namePieces: pieces
      .filter(({ text }) => text !== "")
      .map(({ text, span }) => ({ text: toDisplay(text), location: locationOf(sources, span ?? head) })),
  };
}

function entryOf(context: TableGenContext, frame: Frame): OriginEntry {
  const { sources } = context;
  if (frame.kind === "round") {
    const { kind, iterator, position, source } = frame.loop;
    const name = iterator
      ? `${iterator.data.text} = ${brief(frame.element, context)}`
      : writtenText(sources, source, TEXT_LENGTH);
    return {
      kind: kind === "then" ? "if" : kind,
      name,
      location: locationOf(sources, spanAt(position, iterator ? "foreach".length : "if".length)),
    };
  }
  const { user, arguments: written } = frame;
  const { label, position } = written.target;
  const multiclass = {
    name: label,
    text: writtenText(sources, written, TEXT_LENGTH),
    location: locationOf(sources, spanAt(position, label.length)),
  };
  if ("label" in user)
    return {
      kind: "multiclass",
      name: label,
      location: locationOf(sources, spanAt(written.start, label.length)),
      multiclass,
    };
  return {
    kind: "defm",
    name: isUnnamed(user) ? "" : writtenText(sources, user.name, TEXT_LENGTH),
    location: locationOf(sources, user.name),
    multiclass,
  };
}

function ownEntry(sources: Sources, record: TableRecord): OriginEntry {
  const [first] = eventsOf(record.history);
  if (first.kind === EventKind.Instantiate) {
    const written = first.subject.arguments;
    return {
      kind: "instance",
      name: writtenText(sources, written, TEXT_LENGTH),
      location: locationOf(sources, written),
    };
  }
  if (record.kind !== RecordKind.Def || first.kind !== EventKind.Begin) {
    const isClass = record.kind === RecordKind.Class;
    return {
      kind: isClass ? "class" : "def",
      name: isClass ? nameOf(record) : "",
      location: locationOf(sources, headOf(sources, record)),
    };
  }
  return {
    kind: "def",
    name: writtenText(sources, first.subject, TEXT_LENGTH),
    location: locationOf(sources, first.subject),
  };
}
