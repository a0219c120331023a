import type { ByteString } from "../../context/bytes.ts";
import type { Form } from "../operators/operator.ts";
import type { TableRecord } from "../records/record.ts";
import type { InstanceArguments } from "../records/template-arguments.ts";
import { CompositeIndex } from "./composite-index.ts";
import { FreeNames } from "./free-names.ts";
import { HashIndex } from "./hash-index.ts";
import { bitAt, type Int64 } from "./int64.ts";
import { Mark } from "./marks.ts";
import { maskOf } from "./mask-of.ts";
import type { Name } from "./names.ts";
import { numberOfBits } from "./numbers.ts";
import { keptCopy, NO_VALUES, noValuesYet } from "./operand-lists.ts";
import type { PoolGuard } from "./pool-guard.ts";
import { hashJoined, hashText } from "./text-hash.ts";
import type { Type, TypePool } from "./types.ts";
import {
  isCode,
  Kind,
  newValue,
  textHashOf,
  type DagValue,
  type DefValue,
  type InstanceValue,
  type ListValue,
  type OperationValue,
  type StringValue,
  type Value,
} from "./value.ts";

/** Makes and uniques the values of one context. */
export class ValuePool {
  readonly unset: Value;
  readonly zeroBit: Value;
  readonly oneBit: Value;
  readonly freeNames = new FreeNames();
  /** By `Kind`. */
  readonly requests = new Float64Array(Kind.Instance + 1);
  /** By id, less `firstId`. */
  readonly all: Value[] = [];
  /** None in a replay, which makes nothing that the load did not. */
  guard: PoolGuard | undefined = undefined;
  protected readonly firstId: number;
  private readonly ints = new Map<Int64, Value>();
  private readonly constants = new Map<Type, Map<Int64, Value>>();
  private readonly strings = new HashIndex();
  private readonly composites: CompositeIndex;

  /**
   * @param shortcuts Off, every composite value is marked as one that no pass may skip.
   * @param base A finished pool, to which this one adds without changing it.
   */
  constructor(
    readonly types: TypePool,
    readonly shortcuts: boolean,
    private readonly base?: ValuePool,
  ) {
    this.firstId = base ? base.firstId + base.all.length : 0;
    this.composites = new CompositeIndex(this.all, base?.composites);
    this.unset = base?.unset ?? this.leaf(Kind.Unset, types.none, 0, undefined);
    this.zeroBit = base?.zeroBit ?? this.leaf(Kind.Bit, types.bit, 0, 0);
    this.oneBit = base?.oneBit ?? this.leaf(Kind.Bit, types.bit, 0, 1);
  }

  byId(id: number): Value {
    return id < this.firstId ? (this.base as ValuePool).byId(id) : this.all[id - this.firstId];
  }

  bit(isSet: boolean): Value {
    return isSet ? this.oneBit : this.zeroBit;
  }

  int(number: Int64): Value {
    this.requests[Kind.Int]++;
    let value = this.findInt(number);
    if (value === undefined) this.ints.set(number, (value = this.leaf(Kind.Int, this.types.int, 0, number)));
    return value;
  }

  string(text: ByteString, asCode = false): StringValue {
    return this.taggedString(text, (hashText(text) << 1) | (asCode ? 1 : 0));
  }

  /** Makes none. */
  knownString(text: ByteString): StringValue | undefined {
    return this.findString(text, hashText(text) << 1);
  }

  /** A name as a string. Only a load asks this for the first time, so the name never keeps a replay's value. */
  spelling(name: Name): StringValue {
    return (name.string ??= this.taggedString(name.text, name.hash << 1));
  }

  /** Hashing the halves apart spares V8 copying them into one piece. */
  numberedString(prefix: ByteString, number: number): StringValue {
    const digits = `${number}`;
    return this.taggedString(prefix + digits, hashText(digits, hashText(prefix)) << 1);
  }

  /** Reads neither half if the result is new. */
  joinedString(left: StringValue, right: StringValue): StringValue {
    const hash = hashJoined(textHashOf(left), textHashOf(right), right.data.length);
    return this.taggedString(left.data + right.data, (hash << 1) | (isCode(left) || isCode(right) ? 1 : 0));
  }

  /** A record keeps the one value that refers to it, so this is called once for each. */
  def(record: TableRecord, type: Type): DefValue {
    this.requests[Kind.Def]++;
    return this.leaf(Kind.Def, type, 0, record) as DefValue;
  }

  anonymousName(name: Name): Value {
    this.requests[Kind.AnonymousName]++;
    return this.leaf(Kind.AnonymousName, this.types.string, 0, name, Mark.Unresolved | name.mark);
  }

  variable(name: Name, type: Type): Value {
    return this.compose(Kind.Variable, name.id, name, type, NO_VALUES);
  }

  bits(bits: readonly Value[]): Value {
    return this.compose(Kind.Bits, 0, undefined, this.types.bits(bits.length), bits);
  }

  /** Encodings and flags convert the same few numbers over and over. */
  bitsOfNumber(number: Int64, type: Type): Value {
    const known = this.constants.get(type)?.get(number);
    if (known !== undefined) return known;
    const bits = noValuesYet();
    for (let index = 0; index < type.width; index++) bits.push(this.bit(bitAt(number, index)));
    const value = this.bits(bits);
    // A replay needs a copy for each occurrence.
    if (this.base === undefined) this.constants.set(type, (this.constants.get(type) ?? new Map()).set(number, value));
    return value;
  }

  bitOf(source: Value, index: number): Value {
    // One boxed index would make V8 box the tag of every value.
    return this.compose(Kind.BitOf, index | 0, undefined, this.types.bit, [source]);
  }

  list(items: readonly Value[], elementType: Type): ListValue {
    return this.compose(Kind.List, 0, undefined, this.types.list(elementType), items) as ListValue;
  }

  dag(operands: readonly Value[], names: readonly Value[]): DagValue {
    const nameList = this.list(names, this.types.string);
    return this.compose(Kind.Dag, nameList.id, nameList, this.types.dag, operands) as DagValue;
  }

  /** Unfolded. */
  operation(form: Form, operands: readonly Value[], type: Type): OperationValue {
    return this.compose(Kind.Operation, form.id, form, type, operands) as OperationValue;
  }

  instance(written: InstanceArguments, operands: readonly Value[]): InstanceValue {
    return this.compose(Kind.Instance, written.signature, written, written.target.type, operands) as InstanceValue;
  }

  /** The same construct around other operands, unfolded. */
  withOperands<V extends Value>(value: V, operands: readonly Value[]): V {
    return this.compose(value.kind, value.tag, value.data, value.type, operands) as V;
  }

  protected compose(kind: Kind, tag: number, data: Value["data"], type: Type, operands: readonly Value[]): Value {
    this.requests[kind]++;
    this.guard?.comparing(operands);
    return (
      this.composites.find(kind, tag, type, operands) ?? this.newComposite(kind, tag, data, type, keptCopy(operands))
    );
  }

  private newComposite(kind: Kind, tag: number, given: Value["data"], type: Type, operands: readonly Value[]): Value {
    this.requireOwn(type, operands);
    const mask = maskOf(kind, given, operands, this.freeNames) | (this.shortcuts ? 0 : Mark.Unstable);
    const data = kind !== Kind.Bits ? given : mask & Mark.Unresolved ? undefined : numberOfBits(operands);
    const value = newValue(this.firstId + this.all.length, kind, type, mask, tag, data, operands);
    this.all.push(value);
    this.composites.add(value);
    this.guard?.made(value, operands.length);
    return value;
  }

  private taggedString(text: ByteString, tag: number): StringValue {
    this.requests[Kind.String]++;
    const known = this.findString(text, tag);
    if (known !== undefined) return known;
    this.strings.add(tag, this.all.length);
    return this.leaf(Kind.String, this.types.string, tag, text) as StringValue;
  }

  private findString(text: ByteString, tag: number): StringValue | undefined {
    const { strings } = this;
    for (let at = strings.first(tag); at >= 0; at = strings.next(tag, at)) {
      const value = this.all[strings.idAt(at)] as StringValue;
      if (value.data === text) return value;
    }
    return this.base?.findString(text, tag);
  }

  private findInt(number: Int64): Value | undefined {
    return this.ints.get(number) ?? this.base?.findInt(number);
  }

  private leaf(kind: Kind, type: Type, tag: number, data: Value["data"], mask = 0): Value {
    const value = newValue(this.firstId + this.all.length, kind, type, mask, tag, data, NO_VALUES);
    this.all.push(value);
    this.guard?.made(value, typeof data === "string" ? data.length >> 3 : 0);
    return value;
  }

  private requireOwn(type: Type, operands: readonly Value[]): void {
    if (!this.types.owns(type)) throw new Error("This type belongs to another context.");
    for (let index = 0; index < operands.length; index++) {
      if (!this.types.owns(operands[index].type)) throw new Error("This value belongs to another context.");
    }
  }
}
