import { hex } from "../../../../inspect/browse/bit-slices.ts";
import { recordRef, type RecordRef } from "../../../../inspect/browse/record-ref.ts";
import type { Database } from "../../../../inspect/database.ts";
import type { TableRecord } from "../../../records/record.ts";
import { Kind } from "../../../values/value.ts";
import { memberName, Tuple } from "../../sets/member.ts";
import { isKnown, isOne, numberWhere, variableOf, type Encoding } from "../instruction/encodings.ts";
import { operandNamed, operandsOf } from "../instruction/operands.ts";
import { recordsOf } from "../records.ts";
import { findRegister, spellingsOf, type FieldBits } from "./registers.ts";

export interface OperandValue {
  readonly name: string;
  /** The number in the field, with 0 for the bits that the word lacks. In hex if JavaScript cannot hold it. */
  readonly value: number | string;
  readonly type: RecordRef | undefined;
  /** `def` is the register itself, or the `RegisterTuples` that makes it. */
  readonly register: { readonly name: string; readonly def: RecordRef } | undefined;
  /** What assembly calls the register. */
  readonly spellings: readonly string[];
  /** The C++ function that stands between the field and the operand's own value. */
  readonly method: string | undefined;
}

/** `doubts` are the reasons why a disassembler may refuse the word as this instruction. */
export function operandValues(
  database: Database,
  encoding: Encoding,
  word: bigint,
): { operands: OperandValue[]; doubts: string[] } {
  const { model } = database;
  const records = recordsOf(database);
  const declared = operandsOf(database, encoding.instruction);
  const { fields, doubts } = readFields(database, encoding, word);
  const operands = [...fields].map(([name, field]): OperandValue => {
    const type = operandNamed(declared, name)?.type;
    const methodOf = (kind: string): string | undefined => (type && records.text(type, kind)) || undefined;
    const registers = type && !methodOf("EncoderMethod") ? registerClassOf(database, type) : undefined;
    const found = registers && findRegister(database, registers, field);
    if (registers && found === "none")
      doubts.push(`no register of ${records.name(registers)} is number ${field.value}`);
    const register = typeof found === "object" ? found : undefined;
    return {
      name,
      value: field.value <= Number.MAX_SAFE_INTEGER ? Number(field.value) : hex(field.value),
      type: type && recordRef(model, type),
      register: register && {
        name: memberName(register),
        def: recordRef(model, register instanceof Tuple ? register.maker : register),
      },
      spellings: register ? spellingsOf(database, register) : [],
      method: register ? undefined : (methodOf("DecoderMethod") ?? methodOf("EncoderMethod")),
    };
  });
  const order = declared.flatMap(({ name, aliases }) => [name, ...aliases]);
  const rank = ({ name }: OperandValue): number => (order.includes(name) ? order.indexOf(name) : order.length);
  return { operands: operands.sort((left, right) => rank(left) - rank(right)), doubts };
}

function readFields(
  database: Database,
  { holder, inst, width }: Encoding,
  word: bigint,
): { fields: Map<string, FieldBits>; doubts: string[] } {
  const fields = new Map<string, FieldBits>();
  const doubts = new Set<string>();
  for (const [at, bit] of inst.slice(0, width).entries()) {
    const name = variableOf(bit);
    if (name === undefined) continue;
    const { known, value } = fields.get(name) ?? fixedPart(database, holder, name);
    const place = 1n << BigInt(bit.kind === Kind.BitOf ? bit.tag : 0);
    const found = (word >> BigInt(at)) & 1n ? place : 0n;
    if ((known & place) === 0n) fields.set(name, { known: known | place, value: value | found });
    else if ((value & place) !== found) doubts.add(`the word has ${name} twice, with different values`);
  }
  return { fields, doubts: [...doubts] };
}

/** After `let Rm{4} = 0`, the field itself has a bit that the word need not. */
function fixedPart(database: Database, holder: TableRecord, name: string): FieldBits {
  const field = recordsOf(database).value(holder, name);
  const bits = field?.kind === Kind.Bits ? field.operands : [];
  return { known: numberWhere(bits, isKnown), value: numberWhere(bits, isOne) };
}

function registerClassOf(database: Database, type: TableRecord): TableRecord | undefined {
  const records = recordsOf(database);
  return records.isA(type, "RegisterClass") ? type : records.record(type, "RegClass");
}
