import { INTEGER, MAX_PAYLOAD, NULL, operand, type Integer, type Operand } from "../operand.ts";
import type { Vocabulary } from "./vocabulary.ts";

export type Syntax =
  | "metadata"
  | "string"
  | "integer"
  | "name"
  | "flags"
  /** A number, which stands for an `i64` constant, or any metadata. */
  | "quantity"
  /** A number, which stands for the `DIExpression` that pushes it, or any metadata. */
  | "computed"
  /** `{a, b}`. The operands follow those of the fields. */
  | "operands"
  | "unknown";

/** How a field is written and what it may hold. Every format has every property, which keeps reading them fast. */
export interface Format {
  readonly syntax: Syntax;
  readonly min: Integer;
  readonly max: Integer;
  /** Whether LLVM keeps only the low 32 bits of the number that it reads. */
  readonly isCutTo32Bits: boolean;
  readonly vocabulary: Vocabulary | undefined;
  readonly defaultValue: Operand;
  readonly isRequired: boolean;
  /** False where a name cannot be written as its number. */
  readonly takesNumbers: boolean;
  /** False where `null` or the empty string is an error. */
  readonly mayBeEmpty: boolean;
  /** Whether `""` differs from leaving the field out. */
  readonly keepsEmpty: boolean;
  /** Whether an integer constant of any width equals the number, and not only an `i64`. */
  readonly takesAnyWidth: boolean;
  /** False where two nodes that differ only here are equal. */
  readonly isKey: boolean;
  /** An older spelling, which is folded into another field and not stored. */
  readonly isLegacy: boolean;
}

export interface Field extends Format {
  readonly name: string;
  /** Whether `!42` is a right value. */
  readonly takesNodes: boolean;
  /** The highest short number that is a right value, and is stored as it is; -1 if there is none. */
  readonly plainMax: number;
}

function fieldOf(name: string, format: Format): Field {
  const { syntax, max } = format;
  const takesNodes = syntax === "metadata" || syntax === "quantity" || syntax === "computed";
  const plainMax = syntax === "integer" || syntax === "quantity" ? Math.min(Number(max), MAX_PAYLOAD) | 0 : -1;
  return { name, takesNodes, plainMax, ...format };
}

export function format(syntax: Syntax, options: Partial<Format> = {}): Format {
  const isNumber = syntax === "integer" || syntax === "name" || syntax === "flags";
  return {
    syntax,
    min: 0,
    max: options.vocabulary?.max ?? 0,
    isCutTo32Bits: false,
    vocabulary: undefined,
    defaultValue: isNumber ? operand(INTEGER, 0) : NULL,
    isRequired: false,
    takesNumbers: true,
    mayBeEmpty: true,
    keepsEmpty: false,
    takesAnyWidth: false,
    isKey: true,
    isLegacy: false,
    ...options,
  };
}

export interface KindOptions {
  readonly parent: string;
  readonly fields?: Readonly<Record<string, Format>>;
  /** What a kind without labelled fields holds. */
  readonly list?: "metadata" | "operations" | "values" | "pieces";
  readonly mustBeDistinct?: boolean;
  /** The fields by which members of a type with an `identifier` are equal. */
  readonly odrKey?: readonly string[];
}

/** A kind of node: its fields in the order of its operands, and its key. */
export class NodeKind {
  readonly parent: string;
  readonly list: KindOptions["list"];
  readonly mustBeDistinct: boolean;
  /** Those that can be written: the stored fields, then the legacy ones. */
  readonly writable: readonly Field[];
  readonly fields: readonly Field[];
  /** Each writable field's `name:`, as bytes. */
  readonly labels: readonly Uint8Array[];
  readonly defaults: Int32Array;
  /** One bit for each writable field. */
  readonly requiredMask: number;
  /** The operands that make the key; none if all do. */
  readonly key: readonly number[] | undefined;
  readonly odrKey: readonly number[] | undefined;
  /** LLVM gives such nodes no number, and prints them where they are used. */
  readonly isAlwaysInline: boolean;
  /** The kind without any unknown fields. */
  readonly base: NodeKind;
  private readonly indexes: ReadonlyMap<string, number>;

  constructor(
    readonly id: number,
    readonly name: string,
    readonly options: KindOptions,
    base?: NodeKind,
  ) {
    this.base = base ?? this;
    this.parent = options.parent;
    this.list = options.list;
    this.mustBeDistinct = options.mustBeDistinct ?? false;
    this.isAlwaysInline = options.list !== undefined && options.list !== "metadata";
    const all = Object.entries(options.fields ?? {}).map(([name, format]) => fieldOf(name, format));
    this.fields = all.filter((field) => !field.isLegacy);
    this.writable = [...this.fields, ...all.filter((field) => field.isLegacy)];
    this.indexes = new Map(this.writable.map((field, index) => [field.name, index]));
    this.labels = this.writable.map((field) => Buffer.from(`${field.name}:`, "latin1"));
    this.defaults = Int32Array.from(this.writable, (field) => field.defaultValue);
    this.requiredMask = this.writable.reduce(
      (mask, field, index) => (field.isRequired ? mask | (1 << index) : mask),
      0,
    );
    const keyed = this.fields.flatMap((field, index) => (field.isKey ? [index] : []));
    this.key = keyed.length < this.fields.length ? keyed : undefined;
    this.odrKey = options.odrKey?.map((field) => this.indexOf(field));
  }

  /** -1 if the kind has no such field. */
  indexOf(field: string): number {
    return this.indexes.get(field) ?? -1;
  }
}
