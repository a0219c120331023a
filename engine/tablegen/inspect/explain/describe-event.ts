import type { Sources, Span } from "../../../context/sources.ts";
import type { TableGenContext } from "../../context.ts";
import { EventKind, type Defm, type Frame, type HistoryEvent, type Write } from "../../history/events.ts";
import { nameOf } from "../../print/values.ts";
import { RecordKind, type TableRecord } from "../../records/record.ts";
import type { TimelineEvent } from "./answers.ts";
import { brief } from "./shown.ts";
import { spanAt, writtenText } from "./written-text.ts";

export interface EventDescription {
  readonly kind: TimelineEvent["kind"];
  readonly title: string;
  readonly why: string;
  readonly span: Span;
}

const TITLE_LENGTH = 90;

export function describeEvent(context: TableGenContext, record: TableRecord, event: HistoryEvent): EventDescription {
  const { sources } = context;
  const text = (span: Span): string => writtenText(sources, span, TITLE_LENGTH);
  switch (event.kind) {
    case EventKind.Begin:
      return {
        kind: "begin",
        title: text(event.subject),
        why: "The record starts with a name and no fields.",
        span: event.subject,
      };
    case EventKind.Declare: {
      const { type, name, position } = event.subject;
      return {
        kind: "declare",
        title: `${type.text} ${name.text}`,
        why: `The body of ${ownerName(record)} declares the field without a value, so it is ?.`,
        span: spanAt(position, name.text.length),
      };
    }
    case EventKind.Assign: {
      const write = event.subject;
      const span = spanOfWrite(sources, write);
      const title = `${write.mode === "set" ? "" : `${write.mode} `}${text(span)}`;
      return {
        kind: write.place === "declaration" ? "declare" : "let",
        title,
        why: whyWritten(write, ownerName(record), event.detail && defmName(sources, event.detail)),
        span,
      };
    }
    case EventKind.Inherit:
    case EventKind.Instantiate: {
      const written = event.subject.arguments;
      const how =
        event.kind === EventKind.Inherit && event.detail
          ? "A class listed on a defm comes after the def's own body. "
          : "";
      return {
        kind: "inherit",
        title: text(written),
        why: `${how}The fields of ${written.target.label} are copied, with its template arguments and NAME replaced.`,
        span: written,
      };
    }
    case EventKind.Substitute:
      return { kind: "substitute", ...describeFrames(context, event.subject, text, record) };
    case EventKind.Finish:
      return {
        kind: "finish",
        title: "final pass",
        why: "Last of all, references between fields and waiting lookups are resolved.",
        span: headOf(sources, record),
      };
  }
}

/** From the field's name to the end of the value. */
export function spanOfWrite(sources: Sources, { position, expression, field }: Write): Span {
  const isOneFile = sources.fileAt(position) === sources.fileAt(expression.start);
  return isOneFile ? { start: position, end: expression.end } : spanAt(position, field.text.length);
}

/** The word at the record's position. */
export function headOf(sources: Sources, record: TableRecord): Span {
  const ahead = sources.textOf(spanAt(record.position, nameOf(record).length + 80));
  return spanAt(record.position, /^\w*/.exec(ahead)?.[0].length);
}

export function defmName(sources: Sources, defm: Defm): string {
  return isUnnamed(defm) ? "an unnamed defm" : `defm ${writtenText(sources, defm.name, TITLE_LENGTH)}`;
}

export function isUnnamed({ name, position }: Defm): boolean {
  return name.start === position;
}

export function ownerName(record: TableRecord): string {
  return record.kind === RecordKind.Class ? `class ${nameOf(record)}` : "the def";
}

function whyWritten({ place, mode, bits }: Write, owner: string, defm: string | undefined): string {
  if (place === "declaration") return `The body of ${owner} declares the field with this value.`;
  const effect =
    mode !== "set"
      ? `joins this ${mode === "append" ? "after" : "before"} the value so far`
      : bits
        ? "replaces these bits"
        : "replaces the value so far";
  if (place === "body") return `A let in the body of ${owner} ${effect}.`;
  return defm
    ? `A let around ${defm} is applied after everything inside the multiclass, and ${effect}.`
    : `A let around ${owner} is applied after its parents and before its body, and ${effect}.`;
}

function describeFrames(
  context: TableGenContext,
  innermost: Frame | undefined,
  text: (span: Span) => string,
  record: TableRecord,
): Omit<EventDescription, "kind"> {
  const frames: Frame[] = [];
  for (let frame = innermost; frame; frame = frame.outer) frames.unshift(frame);
  const [outermost] = frames;
  if (outermost === undefined)
    return {
      title: "its foreach or if waits",
      why: "The def stands in a foreach or an if whose list or condition is not known yet, so it is kept for later.",
      span: spanAt(record.position),
    };
  const title = frames.map((frame) => titleOfFrame(context, frame, text)).join(", ");
  if (outermost.kind === "round")
    return {
      title,
      why: "The body of the loop is copied for this round, with its variable replaced.",
      span: outermost.loop.source,
    };
  return {
    title,
    why: `The defs of ${outermost.arguments.target.label} are copied, with its template arguments and NAME replaced.`,
    span: outermost.arguments,
  };
}

function titleOfFrame(context: TableGenContext, frame: Frame, text: (span: Span) => string): string {
  if (frame.kind === "expansion") {
    const { user, arguments: written } = frame;
    const head = "label" in user ? `multiclass ${user.label}` : isUnnamed(user) ? "defm" : `defm ${text(user.name)}`;
    return `${head} : ${written.target.label}`;
  }
  const { iterator, kind, source } = frame.loop;
  return iterator
    ? `foreach ${iterator.data.text} = ${brief(frame.element, context)}`
    : `${kind === "then" ? "if" : "else of"} ${text(source)}`;
}
