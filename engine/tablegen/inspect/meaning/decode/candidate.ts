import { bitSlices, hex, type BitSlice } from "../../../../inspect/browse/bit-slices.ts";
import { recordRef, type RecordRef } from "../../../../inspect/browse/record-ref.ts";
import type { Database } from "../../../../inspect/database.ts";
import { locate, type SourceLocation } from "../../../../inspect/location.ts";
import { assemblyVariant } from "../instruction/assembly.ts";
import { bitsText, countBits, maskOf } from "../instruction/bit-sets.ts";
import { bitsOf, isOne, numberWhere, type Encoding } from "../instruction/encodings.ts";
import { recordsOf } from "../records.ts";
import type { ByteOrder } from "./input.ts";
import { operandValues, type OperandValue } from "./operand-values.ts";

/** One way to take the input as a word. */
export interface Reading {
  readonly word: bigint;
  readonly width: number;
  /** Only for bytes: their order, and how many there are, of which the word may take only the first. */
  readonly bytes?: { readonly order: ByteOrder; readonly count: number };
}

export type WordSlice = BitSlice & {
  /** What the word has there. */
  readonly digits: string;
  /** Whether the instruction needs other bits. */
  readonly differs: boolean;
};

/** An instruction laid over a word that it matches, or nearly does. */
export interface Candidate {
  readonly record: RecordRef;
  /** Of the def that has the `Inst`. */
  readonly location: SourceLocation | undefined;
  readonly assembly: string;
  readonly word: string;
  readonly width: number;
  readonly order: ByteOrder | undefined;
  /** For bytes: how they make the word, in words. */
  readonly reading: string | undefined;
  readonly namespace: string;
  readonly predicates: readonly RecordRef[];
  readonly fixedBits: number;
  readonly slices: readonly WordSlice[];
  readonly operands: readonly OperandValue[];
  /** For a miss: where the word has other bits, as `bits 14-13`. */
  readonly differsIn: string | undefined;
  /** Why a disassembler would not give this instruction, or may not. */
  readonly doubts: readonly string[];
  /** What else there is to know, such as the C++ that has the last word. */
  readonly notes: readonly string[];
}

const ORDER_WORDS: Readonly<Record<ByteOrder, string>> = {
  little: "little-endian",
  big: "big-endian",
  mixed: "as little-endian parts, high part first",
};

export function describeCandidate(database: Database, encoding: Encoding, { word, bytes }: Reading): Candidate {
  const { model, context } = database;
  const records = recordsOf(database);
  const { instruction, holder, width, namespace, mask, value, hiddenBy } = encoding;
  const wrong = (word ^ value) & mask;
  const digits = word.toString(2).padStart(width, "0");
  const { operands, doubts } = operandValues(database, encoding, word);
  const asmString = records.text(instruction, "AsmString") ?? "";
  return {
    record: recordRef(model, instruction),
    location: locate(context.sources, holder.position),
    assembly: assemblyVariant(asmString, 0).replace(/\s+/g, " ").trim(),
    word: hex(word, width),
    width,
    order: bytes?.order,
    reading:
      bytes &&
      `${hex(word, width)}, from ${8 * bytes.count > width ? `the first ${width / 8}` : "the"} bytes read ${ORDER_WORDS[bytes.order]}`,
    namespace,
    predicates: records.list(holder, "Predicates").map((predicate) => recordRef(model, predicate)),
    fixedBits: countBits(mask),
    slices: bitSlices(bitsOf(encoding)).map((slice) => ({
      ...slice,
      digits: digits.slice(width - 1 - slice.high, width - slice.low),
      differs: (wrong & maskOf(slice)) !== 0n,
    })),
    operands,
    differsIn: wrong === 0n ? undefined : bitsText(wrong),
    doubts: hiddenBy ? [`${hiddenBy} keeps it out of the disassembler`, ...doubts] : doubts,
    notes: notesOn(database, encoding, word),
  };
}

function notesOn(database: Database, encoding: Encoding, word: bigint): string[] {
  const records = recordsOf(database);
  const { instruction, holder, mode, inst, softFail } = encoding;
  const unpredictable = (word ^ numberWhere(inst, isOne)) & softFail;
  const [decoder, adjuster] = [records.text(holder, "DecoderMethod"), records.text(instruction, "PostEncoderMethod")];
  const notes: string[] = [];
  if (mode) notes.push(`in the hardware mode ${records.name(mode)}`);
  else if (holder !== instruction) notes.push(`by its additional encoding ${records.name(holder)}`);
  if (unpredictable !== 0n) notes.push(`the word differs in ${bitsText(unpredictable)}, which SoftFail tolerates`);
  if (decoder) notes.push(`${decoder} (C++) reads the operands, and may refuse the word or pick another instruction`);
  if (adjuster) notes.push(`${adjuster} (C++) may change bits after encoding`);
  return notes;
}
