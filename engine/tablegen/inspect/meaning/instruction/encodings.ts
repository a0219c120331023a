import { memoize } from "../../../../context/memoize.ts";
import type { Database, Work } from "../../../../inspect/database.ts";
import type { BitShape } from "../../../../inspect/model.ts";
import { inSteps } from "../../../../inspect/query/steps.ts";
import type { TableRecord } from "../../../records/record.ts";
import { Kind, type Value } from "../../../values/value.ts";
import { bitShapeOf } from "../../shapes.ts";
import { recordsOf } from "../records.ts";

/** One way to write an instruction as a word of a fixed width. Bit 0 is the word's least significant. */
export interface Encoding {
  readonly instruction: TableRecord;
  /** The def with the `Inst`: the instruction, its encoding for a hardware mode, or an `AdditionalEncoding`. */
  readonly holder: TableRecord;
  /** None if it holds in every hardware mode. */
  readonly mode: TableRecord | undefined;
  readonly namespace: string;
  /** From `Size`. `inst` may be shorter or longer. */
  readonly width: number;
  /** The bits of `Inst`, in the word's order. */
  readonly inst: readonly Value[];
  /** Whether the target numbers the bits of `Inst` from the most significant. */
  readonly isReversed: boolean;
  /** The bits that a word must have, and their values. */
  readonly mask: bigint;
  readonly value: bigint;
  /** The bits of `SoftFail`, which are not in `mask`: a word that differs there is decoded with a warning. */
  readonly softFail: bigint;
  /** The field that keeps it out of the disassembler. */
  readonly hiddenBy: (typeof HIDING_FIELDS)[number] | undefined;
}

const HIDING_FIELDS = ["isCodeGenOnly", "isAsmParserOnly"] as const;
/** Far beyond any instruction set, so that a slip in `Size` costs no memory. */
const MAX_BYTES = 1024;

/** Those of every instruction, then the additional ones. */
export function* allEncodings(database: Database): Work<readonly Encoding[]> {
  const records = recordsOf(database);
  const defs = [...records.defsOf("Instruction"), ...records.defsOf("AdditionalEncoding")];
  const encodings: Encoding[] = [];
  yield* inSteps(defs.length, 256, (index) => encodings.push(...encodingsOf(database, defs[index])));
  return encodings;
}

/** Of an instruction or an `AdditionalEncoding`. A pseudo has none, nor has one whose `Inst` is not bits or is all `?`. */
export function encodingsOf(database: Database, def: TableRecord): Encoding[] {
  const records = recordsOf(database);
  const instruction = records.record(def, "AliasOf") ?? def;
  if (isPseudo(database, instruction)) return [];
  const { isReversed, read } = database.index(instReader);
  const hiddenBy = HIDING_FIELDS.find((field) => records.number(instruction, field) === 1);
  return holdersOf(database, def).flatMap(({ holder, mode }): Encoding[] => {
    const bits = records.value(holder, "Inst");
    if (bits?.kind !== Kind.Bits || bits.operands.every(({ kind }) => kind === Kind.Unset)) return [];
    const width = records.value(holder, "Size") ? 8 * (records.number(holder, "Size") ?? 0) : bits.operands.length;
    if (width <= 0 || width > 8 * MAX_BYTES) return [];
    const { inst, known, ones } = read(bits);
    const soft = records.value(holder, "SoftFail");
    const softFail = soft?.kind === Kind.Bits && soft.data !== 0 ? numberWhere(soft.operands, isOne) : 0n;
    const mask = BigInt.asUintN(width, known & ~softFail);
    const namespace = records.text(holder, "DecoderNamespace") ?? "";
    return [
      { instruction, holder, mode, namespace, width, inst, isReversed, mask, value: ones & mask, softFail, hiddenBy },
    ];
  });
}

/** Whether no backend encodes it. */
export function isPseudo(database: Database, instruction: TableRecord): boolean {
  const records = recordsOf(database);
  return records.number(instruction, "isPseudo") === 1 || records.text(instruction, "Namespace") === "TargetOpcode";
}

/** The defs that hold an instruction's `Inst`: one for each mode of its `EncodingInfos`, or else itself. */
export function holdersOf(database: Database, def: TableRecord): Pick<Encoding, "holder" | "mode">[] {
  const records = recordsOf(database);
  const byMode = records.record(def, "EncodingInfos");
  if (!byMode) return [{ holder: def, mode: undefined }];
  const modes = records.list(byMode, "Modes");
  return records.list(byMode, "Objects").map((holder, index) => ({ holder, mode: modes[index] }));
}

/** Exactly `width` bits, least significant first. */
export function bitsOf({ inst, width }: Encoding): BitShape[] {
  return Array.from({ length: width }, (_, index) => (index < inst.length ? bitShapeOf(inst[index]) : "?"));
}

/** The field that a bit of `Inst` is a copy of. */
export function variableOf(bit: Value): string | undefined {
  const source = bit.kind === Kind.BitOf ? bit.operands[0] : bit;
  return source.kind === Kind.Variable ? source.data.text : undefined;
}

export function numberWhere(bits: readonly Value[], isSet: (bit: Value) => boolean): bigint {
  let number = 0n;
  // A bigint for each bit would take ten times as long.
  for (let low = 0; low < bits.length; low += 32) {
    let chunk = 0;
    for (let at = Math.min(low + 32, bits.length) - 1; at >= low; at--) chunk = chunk * 2 + Number(isSet(bits[at]));
    number |= BigInt(chunk) << BigInt(low);
  }
  return number;
}

export const isKnown = (bit: Value): boolean => bit.kind === Kind.Bit;
export const isOne = (bit: Value): boolean => bit.kind === Kind.Bit && bit.data === 1;

function instReader(database: Database): {
  isReversed: boolean;
  read: (bits: Value) => { inst: readonly Value[]; known: bigint; ones: bigint };
} {
  const records = recordsOf(database);
  const isReversed = records.defsOf("Target").some((target) => {
    const info = records.record(target, "InstructionSet");
    return info !== undefined && records.number(info, "isLittleEndianEncoding") === 1;
  });
  const read = memoize(({ operands }: Value) => {
    const inst = isReversed ? operands.toReversed() : operands;
    return { inst, known: numberWhere(inst, isKnown), ones: numberWhere(inst, isOne) };
  });
  return { isReversed, read };
}
