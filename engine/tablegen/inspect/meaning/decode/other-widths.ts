import type { Work } from "../../../../inspect/database.ts";
import type { TableRecord } from "../../../records/record.ts";
import type { Encoding } from "../instruction/encodings.ts";
import type { EncodingTable } from "./encoding-table.ts";
import { overlaps, type WordSet } from "./range-syntax.ts";

/** The words of some width that an instruction takes. */
export interface Claim extends WordSet {
  readonly instruction: TableRecord;
}

export interface Claims {
  readonly claims: readonly Claim[];
  /** The widths that are not among them. */
  readonly uncounted: readonly number[];
}

type End = "low" | "high";

/**
 * A word is not free if it starts with a shorter instruction, or is the start of a longer one. The records do not say at
 * which end a word starts. But a processor must tell the lengths apart there, so if the two widths never overlap at just
 * one end, it is that one. Those of different modes, such as ARM's and Thumb's, overlap at both.
 */
export function* claimsOn(table: EncodingTable, width: number): Work<Claims> {
  const own = table.get(width) ?? [];
  let claims: readonly Claim[] = own;
  const uncounted: number[] = [];
  for (const [otherWidth, all] of table) {
    // Those that the disassembler lacks include sequences of several instructions, whose bits say little.
    const others = all.filter(isDisassembled);
    if (otherWidth === width || others.length === 0) continue;
    const shared = Math.min(width, otherWidth);
    const ends: End[] = [];
    for (const end of ["low", "high"] as const) {
      yield 0;
      const [ours, theirs] = [startsOf(own.filter(isDisassembled), shared, end), startsOf(others, shared, end)];
      if (!ours.some((start) => theirs.some((other) => overlaps(start, other)))) ends.push(end);
    }
    if (ends.length === 1) claims = [...claims, ...others.map((other) => fitted(other, width, ends[0]))];
    else uncounted.push(otherWidth);
  }
  return { claims, uncounted };
}

function isDisassembled({ hiddenBy }: Encoding): boolean {
  return hiddenBy === undefined;
}

function startsOf(encodings: readonly Encoding[], width: number, end: End): WordSet[] {
  const starts = encodings.map((encoding) => fitted(encoding, width, end));
  return [...new Map(starts.map((start) => [`${start.mask} ${start.value}`, start])).values()];
}

/** Cut or padded, with one end kept in place. */
function fitted(encoding: Encoding, width: number, end: End): Claim {
  const move = (bits: bigint): bigint =>
    end === "low" ? BigInt.asUintN(width, bits) : bits << BigInt(width - encoding.width);
  return { instruction: encoding.instruction, mask: move(encoding.mask), value: move(encoding.value) };
}
