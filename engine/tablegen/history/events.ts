import type { Position } from "../../context/sources.ts";
import type { FieldDeclaration } from "../records/layout.ts";
import type { Multiclass, TableClass, TableRecord } from "../records/record.ts";
import type { InstanceArguments, TemplateArguments } from "../records/template-arguments.ts";
import type { Name } from "../values/names.ts";
import type { Value, VariableValue } from "../values/value.ts";
import type { Moment } from "./clock.ts";
import type { Expression } from "./expression-log.ts";

export const enum EventKind {
  Begin,
  Declare,
  Assign,
  Inherit,
  Substitute,
  Instantiate,
  Finish,
}

interface EventOf<K extends EventKind, Subject, Detail = undefined> {
  readonly kind: K;
  readonly previous: HistoryEvent | undefined;
  /** When the event began. */
  readonly moment: Moment;
  readonly subject: Subject;
  readonly detail: Detail;
}

/** The subject is the record's name. */
export type BeginEvent = EventOf<EventKind.Begin, Expression>;
export type DeclareEvent = EventOf<EventKind.Declare, FieldDeclaration>;
/** The detail is the `defm` that the `let` stands around, if it reached the record that way. */
export type AssignEvent = EventOf<EventKind.Assign, Write, Defm | undefined>;
/** The detail is the `defm` that lists the class after its multiclasses, if one does. */
export type InheritEvent = EventOf<EventKind.Inherit, ParentUse, Defm | undefined>;
/** The detail says whether the record stands right in the multiclass, which gives it one more location in JSON. */
export type SubstituteEvent = EventOf<EventKind.Substitute, Frame | undefined, boolean>;
export type InstantiateEvent = EventOf<EventKind.Instantiate, Instantiation>;
/** The detail says whether an anonymous record got another name, because its number was taken. */
export type FinishEvent = EventOf<EventKind.Finish, undefined, boolean>;

/** The latest thing done to a record, linked to the earlier ones. Copies of a record share those. */
export type HistoryEvent =
  BeginEvent | DeclareEvent | AssignEvent | InheritEvent | SubstituteEvent | InstantiateEvent | FinishEvent;

/** A field's initializer or one item of a `let`. */
export interface Write {
  readonly place: "declaration" | "body" | "outer";
  readonly mode: "set" | "append" | "prepend";
  readonly field: Name;
  /** Where the field is named. */
  readonly position: Position;
  /** For a slice, the bits written, from the value's least significant. */
  readonly bits: readonly number[] | undefined;
  readonly expression: Expression;
}

export interface ParentUse {
  readonly arguments: TemplateArguments<TableClass>;
  /** The class as it stood then: it may have been only declared, or half defined. */
  readonly history: HistoryEvent;
}

export interface Instantiation {
  readonly arguments: InstanceArguments;
  readonly history: HistoryEvent;
  /** For each template argument of the class. */
  readonly values: readonly Value[];
}

export interface Defm {
  readonly position: Position;
  readonly name: Expression;
}

/** The multiclass and loop rounds whose bindings a substitution applies, innermost first. */
export type Frame = Expansion | Round;

export interface Expansion {
  readonly kind: "expansion";
  readonly outer: undefined;
  readonly arguments: TemplateArguments<Multiclass>;
  /** What `NAME` is bound to. */
  readonly name: Expression;
  /** The statement that uses the multiclass: a `defm`, or a multiclass that lists it as a parent. */
  readonly user: Defm | Multiclass;
}

export interface Round {
  readonly kind: "round";
  readonly outer: Frame | undefined;
  readonly loop: LoopHead;
  readonly element: Value;
  /** How many expansions the loop came through before its list was known. */
  readonly delay: number;
}

/** The head of a `foreach`, or of one branch of an `if`, which runs as a loop of one round or none. */
export interface LoopHead {
  readonly kind: "foreach" | "then" | "else";
  readonly position: Position;
  readonly iterator: VariableValue | undefined;
  /** The list or the condition. */
  readonly source: Expression;
  /** Those in its body. */
  readonly makers: Maker[];
}

export interface NamedDef {
  readonly kind: "def";
  readonly name: Expression;
}

/** A statement that can make named defs. Histories tell only of those that did. */
export type Maker = NamedDef | Expansion | LoopHead;

/** A `defm`, `foreach` or branch of an `if` outside any multiclass or loop. */
export interface OutermostMaker {
  readonly maker: Maker;
  /** Just before it defined anything. */
  readonly moment: Moment;
}

export function addEvent<E extends HistoryEvent>(
  target: TableRecord,
  kind: E["kind"],
  moment: Moment,
  subject: E["subject"],
  detail: E["detail"],
): E {
  return (target.history = { kind, previous: target.history, moment, subject, detail } as E);
}

/** Oldest first. */
export function eventsOf(history: HistoryEvent | undefined): HistoryEvent[] {
  const events: HistoryEvent[] = [];
  for (let event = history; event !== undefined; event = event.previous) events.push(event);
  return events.reverse();
}
