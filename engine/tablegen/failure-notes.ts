import { toDisplay } from "../context/bytes.ts";
import type { Note } from "../context/diagnostics.ts";
import { NO_POSITION, type Position } from "../context/sources.ts";
import type { TableGenContext } from "./context.ts";
import { EventKind, eventsOf } from "./history/events.ts";
import { framesOf, positionOfFrame } from "./history/origin.ts";
import { latestWriteOf } from "./history/writes.ts";
import { LAZY_COND_VERSION } from "./operators/conditionals.ts";
import { nameOf, quoteValue } from "./print/values.ts";
import { Template, type TableRecord } from "./records/record.ts";

/** Of a deep recursion, this many of the innermost and of the outermost records are named. */
const RECORDS_AT_EACH_END = 2;

/** Where the load was when it met an error: the field, the record, and all that was making the record. */
export function failureNotes(context: TableGenContext, position: Position, record: TableRecord | undefined): Note[] {
  const notes: Note[] = [];
  const chain = context.unfinished.toReversed();
  if (record !== undefined && record === chain[0] && context.currentSlot >= 0)
    notes.push(fieldNote(record, context.currentSlot));
  else if (context.isFoldingWhileParsing && context.cursor !== position)
    notes.push({ text: "in this expression", position: context.cursor });
  chain.forEach((each, depth) => {
    if (depth < RECORDS_AT_EACH_END || depth >= chain.length - RECORDS_AT_EACH_END)
      notes.push(...recordNotes(each, position));
    else if (depth === RECORDS_AT_EACH_END)
      notes.push({ text: `inside ${chain.length - 2 * depth} more instances`, position: NO_POSITION });
  });
  if (context.needlessArms > 0) {
    const text = `this is in an arm of a !cond after the true one, which LLVM ${context.llvmVersion} still resolves; with --llvm ${LAZY_COND_VERSION} it is skipped`;
    notes.push({ text, position: NO_POSITION });
  }
  return notes;
}

function fieldNote(record: TableRecord, slot: number): Note {
  const field = record.layout.field(slot);
  return {
    text: `while resolving the field '${toDisplay(field.name.text)}'`,
    position: latestWriteOf(record, field.name)?.position ?? field.position,
  };
}

function recordNotes(record: TableRecord, errorPosition: Position): Note[] {
  const notes = framesOf(record).map((frame): Note => {
    const position = positionOfFrame(frame);
    if (frame.kind === "expansion")
      return { text: `instantiated from the multiclass '${toDisplay(frame.arguments.target.label)}'`, position };
    const { iterator, kind } = frame.loop;
    return {
      text: iterator
        ? `in the round where ${toDisplay(iterator.data.text)} is ${quoteValue(frame.element)}`
        : `in the '${kind}' branch`,
      position,
    };
  });
  const first = eventsOf(record.history).at(0);
  const isInstance = first?.kind === EventKind.Instantiate;
  // An error in the text of a def or class needs no pointer to its first line.
  const isBeingRead = record.history?.kind !== EventKind.Finish && notes.length === 0 && !isInstance;
  if (isInstance) {
    const { arguments: written, values } = first.subject;
    notes.push({
      text: `in the instance ${toDisplay(written.target.label)}<${values.map((value) => quoteValue(value, 40)).join(", ")}>`,
      position: record.position,
    });
  } else if (record.position !== errorPosition && !isBeingRead && !(record instanceof Template)) {
    notes.push({ text: `in the record '${toDisplay(nameOf(record))}'`, position: record.position });
  }
  return notes.reverse();
}
