import type { Span } from "../../../context/sources.ts";
import type { HistoryEvent } from "../../history/events.ts";
import type { Route } from "../../history/writes.ts";
import type { Binding } from "../../replay/event-bindings.ts";
import type { TracedReplay } from "../../replay/traced-replay.ts";
import type { Trace } from "../../replay/tracer.ts";
import type { TableRecord } from "../../records/record.ts";
import type { Name } from "../../values/names.ts";
import type { Value } from "../../values/value.ts";
import type { StepKind } from "./answers.ts";
import { brief, differences, type Shown } from "./shown.ts";

export type Link =
  | { readonly kind: "source"; readonly label: string; readonly span: Span }
  | { readonly kind: "field"; readonly label: string; readonly record: TableRecord; readonly field: string }
  | { readonly kind: "record"; readonly label: string; readonly record: TableRecord };

/** An event of a record's history, or of a class above it. */
export interface HistoryPlace {
  readonly event: HistoryEvent;
  readonly route: Route | undefined;
}

export interface Input {
  readonly name: string;
  /** Whose it is, as in "argument of LongOp". */
  readonly owner: string;
  readonly value: Value;
  /** Where it has that value, which later passes may still work on. None if it is final. */
  readonly place?: HistoryPlace;
  /** Where the value was given. */
  readonly span: Span;
  readonly field?: { readonly record: TableRecord; readonly name: string };
}

/** What a step is, apart from the texts on its two sides. */
export interface Telling {
  readonly kind: StepKind;
  readonly title: string;
  readonly why: string;
  readonly span: Span;
  readonly matters: boolean;
  readonly links?: readonly Link[];
  /** For a step that brings a value in from outside the expression. */
  readonly input?: Input;
  readonly nested?: () => readonly StepNode[];
}

/** Texts and nested steps are made only when they are asked for: there can be millions. */
export interface StepNode extends Telling {
  readonly before: () => Shown;
  readonly after: () => Shown;
  readonly isOverridden?: boolean;
  /** It has steps inside, the first at its own place, which take long to work out. */
  readonly isBulky?: boolean;
}

export interface Pass {
  readonly bindings: readonly Binding[];
  /** The field, if the pass had work on it. */
  readonly before: Value | undefined;
}

/** Where the names in an expression get their values from. */
export interface Setting {
  readonly replay: TracedReplay;
  /** The record being explained. */
  readonly record: TableRecord;
  /** For a value that has no span of its own. */
  readonly span: Span;
  /** Of the pass. In the final one there are none, and names are fields. */
  readonly bindings: readonly Binding[];
  /** All the field's passes, to follow an argument through every level, and the index of this one. */
  readonly passes: readonly Pass[];
  readonly passIndex: number;
  /** None for an expression that is in no record's history. */
  readonly place?: HistoryPlace;
  /** Inside a round of an operator, its variables. */
  readonly roundNames?: readonly Name[];
}

/** A pass that only hands arguments on, and meets no obstacle, has nothing to show. */
export function isWorthShowing(trace: Trace): boolean {
  if (trace.weight === 0) return false;
  return trace.after === undefined || differences(trace.before, trace.after) !== undefined || waits(trace, new Set());
}

function waits(trace: Trace, seen: Set<Trace>): boolean {
  if (trace.weight === 0 || seen.has(trace)) return false;
  seen.add(trace);
  return (
    Boolean(trace.obstacles.length || trace.fold?.obstacles.length) || trace.parts.some((part) => waits(part, seen))
  );
}

export function briefIn({ replay }: Setting, value: Value): string {
  return brief(value, replay.env.context);
}

export function spanIn({ replay, span }: Setting, value: Value): Span {
  return replay.values.spanOf(value) ?? span;
}
