import type { Diagnostic } from "../context/diagnostics.ts";
import type { Position, Span } from "../context/sources.ts";
import type { EarlierState } from "./compare/earlier-state.ts";
import type { Snapshot } from "./compare/snapshot.ts";
import type { Work } from "./database.ts";
import type { LoadInputs } from "./why/model.ts";

/**
 * A record database as the questions see it, whatever its language. Records and values are opaque handles.
 * Values are uniqued, so within one model equal values are the same handle, and a result computed for one can be
 * kept for all its uses. All text is decoded for display.
 */
export interface RecordModel<R extends object = object, V extends object = object> {
  /** In the order of creation. */
  readonly defs: readonly R[];
  readonly classes: readonly R[];
  /** Nothing if the load had no error, or if the language stops at its first. */
  readonly failures?: LoadFailures<R>;
  /** Set if the file is a log, of which the load holds one dump. */
  readonly dump?: DumpInfo;
  readonly extras?: Extras<R>;
  /** These two also find the `extras`. */
  findDef(name: string): R | undefined;
  findClass(name: string): R | undefined;

  nameOf(record: R): string;
  /** What to show beside a name that says nothing: an anonymous def's class and content, a node's kind. */
  labelOf(record: R): string | undefined;
  isClass(record: R): boolean;
  isAnonymous(record: R): boolean;
  /** Where the record is written. */
  positionOf(record: R): Position;
  /** Every statement that had a part in making the record, outermost first, itself last. */
  originOf(record: R): readonly Position[];

  parentsOf(record: R): readonly Parent<R, V>[];
  /** Direct and indirect, each once. Records with the same parents share the array. */
  superclassesOf(record: R): readonly R[];
  templateArgumentsOf(record: R): readonly TemplateArgument<V>[];
  /** The template arguments that name records, of all the classes and multiclasses that made a def, defaults included. */
  recordArgumentsOf?(def: R): readonly GivenArgument<V>[];
  /** The defs that stand for a set of others by an expression in this field, or in any. */
  setsWith?(field?: string): readonly R[];
  contentsOfSet?(def: R): SetContents<R> | undefined;
  computedFields?(): readonly ComputedField<R>[];
  /** The `let`s applied to the record itself, in its body or around it. */
  letsOf?(record: R): readonly { readonly field: string; readonly position: Position }[];

  /** Records with the same layout share the array, so work per layout can be kept by its identity. */
  fieldsOf(record: R): readonly FieldDeclaration<R>[];
  /** Parallel to `fieldsOf`. */
  valuesOf(record: R): readonly V[];
  /** The index in `fieldsOf`, or -1. */
  slotOf(record: R, field: string): number;
  /** Whether the field has the value that the class which declares it gave it. */
  hasDefault(record: R, slot: number): boolean;

  /** One level of a value. */
  shapeOf(value: V): ValueShape<R, V>;
  /** As the language's own tools print it. */
  print(value: V): string;

  /** All that a comparison must see: the records, and whatever else of the language can differ between two loads. */
  snapshot(): Work<Snapshot>;
  /** For a load that can be updated in place. */
  markState?(): EarlierState | undefined;
  /** For a language with a `causeModel`. */
  inputs?(): LoadInputs;
  /** The error because of which a record of an earlier load may be missing from this one. */
  causeOfLoss?(record: { kind: string; name: string; isNumbered: boolean }): Diagnostic | undefined;
}

export interface DumpInfo {
  /** From 1. */
  readonly number: number;
  readonly count: number;
  readonly title: string;
  /** Of its banner. */
  readonly line: number;
}

/** Records beside the defs. They take long to find, and count only for those who name them: see `extras.ts`. */
export interface Extras<R extends object = object> {
  readonly classes: readonly R[];
  /** Those that have names of their own, which are quick to find. */
  readonly named: readonly R[];
  /** Whether a query, with its quoted text taken out, names one of them, or a class or field that only they have. */
  areNamedIn(query: string): boolean;
  mayHaveField(name: string): boolean;
  has(record: R): boolean;
  /** The same model, with them among its defs and classes. */
  widen(): Work<RecordModel<R>>;
}

/** What queries and columns take like a field, though no def has it. Its name has an `@`. */
export interface ComputedField<R = object> {
  readonly name: string;
  readonly type: string;
  /** Set if no def can have a value in it. */
  readonly whyEmpty?: string;
  /** None for a def to which it does not apply. */
  valuesOf(def: R): readonly (number | R)[];
}

/** What errors kept a load from making. */
export interface LoadFailures<R = object> {
  /** Those that failed or were skipped, and would have defined something. */
  readonly statements: readonly (Span & { readonly cause: Diagnostic })[];
  /** Those that were cut short, outermost first. The model lists them too, so that they can be explained. */
  readonly records: readonly R[];
  /** The error that cut this def or class short, if one did. */
  causeIn(record: R): Diagnostic | undefined;
  /** Why there may be no whole record of this name. */
  absenceOf(kind: "def" | "class", name: string): Absence | undefined;
}

export interface Absence {
  readonly cause: Diagnostic;
  /** Of the cause, as `File.td:12`. */
  readonly place: string;
  /** Otherwise the name only fits what a failed statement might have made. */
  readonly isCertain: boolean;
}

export interface Parent<R, V> {
  readonly parent: R;
  /** Only those that were passed. */
  readonly arguments: readonly { readonly name: string; readonly value: V }[];
  readonly position: Position;
}

export interface SetContents<R> {
  /** The one that holds the expression. */
  readonly field: string;
  readonly members: readonly R[];
  /** The names of those that are no records. */
  readonly otherMembers: readonly string[];
  /** What the expression names, but takes out again. */
  readonly leftOut: readonly R[];
}

export interface GivenArgument<V> {
  /** The class or multiclass. */
  readonly template: string;
  readonly name: string;
  readonly value: V;
}

export interface TemplateArgument<V> {
  readonly name: string;
  readonly type: string;
  readonly defaultValue: V | undefined;
  readonly position: Position;
}

export interface FieldDeclaration<R> {
  readonly name: string;
  readonly type: string;
  /** The class that first declares the field; none if the def's own body does. */
  readonly declaredIn: R | undefined;
  readonly position: Position;
  /** The names that the language has for the field's numbers, or for those in its list. */
  readonly names?: NamedNumbers;
}

export interface NamedNumbers {
  readonly names: Iterable<string>;
  numberOf(name: string): number | undefined;
}

export type ValueShape<R, V> =
  /** A field that `isAbsent` equals the unset value, and yet `has:` does not find it. */
  | { readonly kind: "unset"; readonly isAbsent?: boolean }
  /** Also a single bit. `symbol` is a name that the language has for the number, such as `DW_TAG_member`. */
  | { readonly kind: "int"; readonly value: bigint; readonly symbol?: string }
  /** `bare` is a shorter spelling that `=` takes too, as `poison` for `i32 poison`. */
  | { readonly kind: "string"; readonly text: string; readonly isCode: boolean; readonly bare?: string }
  /** Least significant first. */
  | { readonly kind: "bits"; readonly bits: readonly BitShape[] }
  | { readonly kind: "list"; readonly items: readonly V[] }
  | { readonly kind: "dag"; readonly operator: DagPart<V>; readonly arguments: readonly DagPart<V>[] }
  | { readonly kind: "record"; readonly record: R }
  /** Anything else, such as an unresolved expression in a class: its printed text, with the values inside it. */
  | { readonly kind: "expression"; readonly parts: readonly (string | V)[] };

export interface DagPart<V> {
  readonly value: V;
  readonly name: string | undefined;
}

/** Fixed, unset, or taken from something else: `rd{3}` has the source `rd` and the index 3. */
export type BitShape = 0 | 1 | "?" | { readonly source: string; readonly index: number | undefined };
