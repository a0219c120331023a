import type { ByteString } from "../../context/bytes.ts";
import type { Form } from "../operators/operator.ts";
import type { TableRecord } from "../records/record.ts";
import type { InstanceArguments } from "../records/template-arguments.ts";
import type { Int64 } from "./int64.ts";
import { Mark } from "./marks.ts";
import type { Name } from "./names.ts";
import { TypeKind, type ListType, type Type } from "./types.ts";

export const enum Kind {
  Unset,
  Bit,
  Int,
  String,
  Def,
  Bits,
  List,
  Dag,
  Variable,
  AnonymousName,
  BitOf,
  Operation,
  Instance,
}

/** Every kind has the same properties, so that V8 sees one shape in the resolver's loops. */
interface ValueOf<K extends Kind, Data, T extends Type = Type> {
  /** Equal values have equal ids. Compare these, since a replay works on copies that carry a source span. */
  readonly id: number;
  readonly kind: K;
  readonly type: T;
  /** See `Mark`. */
  readonly mask: number;
  /** With kind, type and operands, the key in the pool. */
  readonly tag: number;
  readonly data: Data;
  readonly operands: readonly Value[];
  /** Roughly how long it prints. Values share their parts, so sixty lines can make one that would fill a disk. */
  readonly extent: number;
  /** How many levels of operands lie below it. */
  readonly depth: number;
  /** Scratch space: what the resolver with this stamp made of the value. */
  stamp: number;
  memo: Value | undefined;
  /** See `CompositeIndex`. */
  firstUser: Value | undefined;
}

export type UnsetValue = ValueOf<Kind.Unset, undefined>;
export type BitValue = ValueOf<Kind.Bit, 0 | 1>;
export type IntValue = ValueOf<Kind.Int, Int64>;
/** The tag is the hash of the text, and below it one bit for `[{ code }]`. */
export type StringValue = ValueOf<Kind.String, ByteString>;
export type DefValue = ValueOf<Kind.Def, TableRecord>;
/** The operands are the bits, least significant first. The data is their number, if all are known. */
export type BitsValue = ValueOf<Kind.Bits, Int64 | undefined>;
export type ListValue = ValueOf<Kind.List, undefined, ListType>;
/** The operands are the operator and then the arguments. The data lists their names: strings, or `?` for none. */
export type DagValue = ValueOf<Kind.Dag, ListValue>;
export type VariableValue = ValueOf<Kind.Variable, Name>;
/** `anonymous_7` until the record's final pass, which may have to renumber it. */
export type AnonymousNameValue = ValueOf<Kind.AnonymousName, Name>;
/** `source{3}`: the tag is the index, the one operand the source. */
export type BitOfValue = ValueOf<Kind.BitOf, undefined>;
export type OperationValue = ValueOf<Kind.Operation, Form>;
/** `Class<args>` before it has a record. The data is where it was first written; the operands are the arguments. */
export type InstanceValue = ValueOf<Kind.Instance, InstanceArguments>;

export type Value =
  | UnsetValue
  | BitValue
  | IntValue
  | StringValue
  | DefValue
  | BitsValue
  | ListValue
  | DagValue
  | VariableValue
  | AnonymousNameValue
  | BitOfValue
  | OperationValue
  | InstanceValue;

const LARGEST_SMALL_INTEGER = 2 ** 30 - 1;

export function newValue(
  id: number,
  kind: Kind,
  type: Type,
  mask: number,
  tag: number,
  data: Value["data"],
  operands: readonly Value[],
): Value {
  let extent = ownExtent(kind, data);
  let depth = 0;
  for (let index = 0; index < operands.length; index++) {
    const operand = operands[index];
    extent += operand.extent + ", ".length;
    if (operand.depth >= depth) depth = operand.depth + 1;
  }
  extent = Math.min(extent, LARGEST_SMALL_INTEGER) | 0;
  return {
    id,
    kind,
    type,
    mask,
    tag,
    data,
    operands,
    extent,
    depth,
    stamp: 0,
    memo: undefined,
    firstUser: undefined,
  } as Value;
}

function ownExtent(kind: Kind, data: Value["data"]): number {
  if (kind === Kind.String) return (data as ByteString).length;
  if (kind === Kind.Variable) return (data as Name).text.length;
  return kind === Kind.Operation ? (data as Form).operator.name.length : 1;
}

/** Made only of literals, `?` and records. */
export function isConcrete(value: Value): boolean {
  return (value.mask & Mark.Unresolved) === 0;
}

/** Whether bit 0 of the value is the value itself, rather than `value{0}` or a conversion. */
export function isOwnFirstBit(value: Value): boolean {
  if (value.kind === Kind.Operation && value.data.operator.indexesItsBit) return false;
  return value.type.kind === TypeKind.Bit || value.kind === Kind.Unset;
}

export function isCode(value: StringValue): boolean {
  return (value.tag & 1) === 1;
}

export function textHashOf(value: StringValue): number {
  return value.tag >> 1;
}

/** Only a string and a code block can differ in id but not in text, so the text is seldom read. */
export function haveSameText(left: StringValue, right: StringValue): boolean {
  return left.id === right.id || ((left.tag ^ right.tag) === 1 && left.data === right.data);
}
