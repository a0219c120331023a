import type { ByteString } from "../../context/bytes.ts";
import type { Form } from "../operators/operator.ts";
import type { TableRecord } from "../records/record.ts";
import type { InstanceArguments } from "../records/template-arguments.ts";
import { FreeNames } from "./free-names.ts";
import type { Int64 } from "./int64.ts";
import { Mark } from "./marks.ts";
import type { Name } from "./names.ts";
import { TypeKind, type Type, type TypePool } from "./types.ts";
import { hashOf, ValueTable } from "./value-table.ts";
import {
  Kind,
  newValue,
  type DagValue,
  type DefValue,
  type InstanceValue,
  type ListValue,
  type OperationValue,
  type StringValue,
  type Value,
} from "./value.ts";

const NO_OPERANDS: readonly Value[] = [];
const WORDS_IN_VALUE = 16;
const WORDS_BETWEEN_REPORTS = 1 << 20;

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
  /** Called after each few megabytes of new values. */
  onGrowth: (() => void) | undefined = undefined;
  private wordsSinceReport = 0;
  protected readonly firstId: number;
  private readonly ints = new Map<Int64, Value>();
  private readonly strings = [new Map<ByteString, StringValue>(), new Map<ByteString, StringValue>()];
  private readonly composites = new ValueTable();

  /**
   * @param shortcuts Off, every composite value is marked as one that no pass may skip.
   * @param base A finished pool, to which this one adds without changing it.
   */
  constructor(
    readonly types: TypePool,
    readonly shortcuts: boolean,
    private readonly base?: ValuePool,
  ) {
    this.firstId = base?.all.length ?? 0;
    this.unset = base?.unset ?? this.leaf(Kind.Unset, types.none, 0, undefined);
    this.zeroBit = base?.zeroBit ?? this.leaf(Kind.Bit, types.bit, 0, 0);
    this.oneBit = base?.oneBit ?? this.leaf(Kind.Bit, types.bit, 0, 1);
  }

  byId(id: number): Value {
    return id < this.firstId ? (this.base as ValuePool).all[id] : this.all[id - this.firstId];
  }

  bit(isSet: boolean): Value {
    return isSet ? this.oneBit : this.zeroBit;
  }

  int(number: Int64): Value {
    this.requests[Kind.Int]++;
    let value = this.ints.get(number) ?? this.base?.ints.get(number);
    if (value === undefined) this.ints.set(number, (value = this.leaf(Kind.Int, this.types.int, 0, number)));
    return value;
  }

  string(text: ByteString, isCode = false): StringValue {
    this.requests[Kind.String]++;
    const tag = isCode ? 1 : 0;
    let value = this.strings[tag].get(text) ?? this.base?.strings[tag].get(text);
    if (value === undefined) {
      value = this.leaf(Kind.String, this.types.string, tag, text) as StringValue;
      this.strings[tag].set(text, value);
    }
    return value;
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
    return this.compose(Kind.Variable, name.id, name, type, NO_OPERANDS);
  }

  bits(bits: readonly Value[]): Value {
    return this.compose(Kind.Bits, 0, undefined, this.types.bits(bits.length), bits);
  }

  bitOf(source: Value, index: number): Value {
    return this.compose(Kind.BitOf, index, undefined, this.types.bit, [source]);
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
    const hash = hashOf(kind, tag, type, operands);
    const known =
      this.composites.find(hash, kind, tag, type, operands) ??
      this.base?.composites.find(hash, kind, tag, type, operands);
    if (known !== undefined) return known;
    const mask = this.maskOf(kind, data, type, operands);
    // A copy has no spare capacity, and cannot be changed by the caller.
    const kept = operands.length === 0 ? NO_OPERANDS : operands.slice();
    const value = newValue(this.firstId + this.all.length, kind, type, mask, tag, data, kept);
    this.all.push(value);
    this.composites.add(hash, value);
    this.grew(operands.length);
    return value;
  }

  private leaf(kind: Kind, type: Type, tag: number, data: Value["data"], mask = 0): Value {
    const value = newValue(this.firstId + this.all.length, kind, type, mask, tag, data, NO_OPERANDS);
    this.all.push(value);
    this.grew(typeof data === "string" ? data.length >> 3 : 0);
    return value;
  }

  private grew(extraWords: number): void {
    this.wordsSinceReport += WORDS_IN_VALUE + extraWords;
    if (this.wordsSinceReport < WORDS_BETWEEN_REPORTS) return;
    this.wordsSinceReport = 0;
    this.onGrowth?.();
  }

  private maskOf(kind: Kind, data: Value["data"], type: Type, operands: readonly Value[]): number {
    let mask = this.shortcuts ? 0 : Mark.Unstable;
    if (!this.types.owns(type)) throw new Error("This type belongs to another context.");
    for (const operand of operands) {
      if (this.byId(operand.id) !== operand) throw new Error("This value belongs to another context.");
      mask |= operand.mask;
    }
    switch (kind) {
      case Kind.Variable:
        return mask | Mark.Unresolved | (data as Name).mark;
      case Kind.BitOf:
      case Kind.Instance:
        return mask | Mark.Unresolved;
      case Kind.Bits:
        return operands.every(isOwnFirstBit) ? mask : mask | Mark.Unstable;
      case Kind.Operation:
        return this.operationMask(data as Form, operands, mask);
      default:
        return mask;
    }
  }

  private operationMask({ operator, variables }: Form, operands: readonly Value[], operandMask: number): number {
    let mask = operandMask | (operator.actsAsContainer ? 0 : Mark.Unresolved) | (operator.marks?.(operands) ?? 0);
    if (variables.length > 0) {
      mask &= ~Mark.Names;
      for (const name of this.freeNames.among(operands, variables)) mask |= name.mark;
    }
    return mask;
  }
}

/** Whether bit 0 of the value is the value itself, rather than `value{0}` or a conversion. */
export function isOwnFirstBit(value: Value): boolean {
  if (value.kind === Kind.Operation && value.data.operator.indexesItsBit) return false;
  return value.type.kind === TypeKind.Bit || value.kind === Kind.Unset;
}
