import type { Span } from "../../context/sources.ts";
import type { Binding } from "../../tablegen/history/event-bindings.ts";
import type { TracedReplay } from "../../tablegen/history/traced-replay.ts";
import { quoteValue } from "../../tablegen/print/values.ts";
import type { TableRecord } from "../../tablegen/records/record.ts";
import type { Name } from "../../tablegen/values/names.ts";
import type { Value } from "../../tablegen/values/value.ts";
import type { StepKind } from "./answers.ts";
import type { Shown } from "./shown.ts";

export type Link =
  | { readonly kind: "source"; readonly label: string; readonly span: Span }
  | { readonly kind: "field"; readonly label: string; readonly record: TableRecord; readonly field: string }
  | { readonly kind: "record"; readonly label: string; readonly record: TableRecord };

/** What a step is, apart from the texts on its two sides. */
export interface Telling {
  readonly kind: StepKind;
  readonly title: string;
  readonly why: string;
  readonly span: Span;
  readonly matters: boolean;
  readonly links?: readonly Link[];
  readonly nested?: () => readonly StepNode[];
}

/** Texts and nested steps are made only when they are asked for: there can be millions. */
export interface StepNode extends Telling {
  readonly before: () => Shown;
  readonly after: () => Shown;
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
  /** Of each pass still to come, to follow an argument through every level. */
  readonly laterBindings: () => readonly (readonly Binding[])[];
  /** Inside a round of an operator, its variables. */
  readonly roundNames?: readonly Name[];
}

const BRIEF = 60;

/** A value for a title. */
export function brief(value: Value): string {
  return quoteValue(value, BRIEF);
}

/** `arg` for `Class:arg`. */
export function shortName({ text }: Name): string {
  return text.slice(text.lastIndexOf(":") + 1);
}

export function spanIn({ replay, span }: Setting, value: Value): Span {
  return replay.values.spanOf(value) ?? span;
}
