import { didYouMean } from "../../../../context/near-names.ts";
import type { Database, Work } from "../../../../inspect/database.ts";
import { append } from "../../../../inspect/query/caches.ts";
import { QuestionError } from "../../../../inspect/question.ts";
import { Kind } from "../../../values/value.ts";
import { allEncodings, isPseudo, type Encoding } from "../instruction/encodings.ts";
import { recordsOf } from "../records.ts";

/** The encodings of each width, narrowest first. */
export type EncodingTable = ReadonlyMap<number, readonly Encoding[]>;

/** Of one decoder namespace, or of all. Throws, and says why, if the database has no fixed encodings. */
export function* encodingTable(database: Database, namespace: string | undefined): Work<EncodingTable> {
  const table = yield* database.slowIndex(wholeTable);
  if (table.size === 0) throw new QuestionError(whyNoEncodings(database));
  if (namespace === undefined) return table;
  const chosen = [...table]
    .map(([width, all]) => [width, all.filter((encoding) => encoding.namespace === namespace)] as const)
    .filter(([, encodings]) => encodings.length > 0);
  if (chosen.length > 0) return new Map(chosen);
  const names = yield* database.slowIndex(namespaces);
  throw new QuestionError(`no instruction is in the decoder namespace '${namespace}'${didYouMean(namespace, names)}`);
}

export function* namespaces(database: Database): Work<readonly string[]> {
  return [...new Set((yield* database.slowIndex(allEncodings)).map(({ namespace }) => namespace))].sort();
}

/** For a database without fixed encodings. */
export function whyNoEncodings(database: Database): string {
  if (database.model.failures) return "errors kept every instruction with fixed Inst bits, if any, from being made";
  const records = recordsOf(database);
  const real = records.defsOf("Instruction").filter((def) => !isPseudo(database, def));
  if (real.length === 0) return "there are no instructions here";
  const kinds = new Set(real.map((def) => records.value(def, "Inst")?.kind));
  if (kinds.has(Kind.Dag)) return "this target has no fixed Inst bits: its Inst is a dag, of variable length";
  if (kinds.has(Kind.Bits))
    return "this target has no fixed words: no instruction has both a Size and set bits in Inst";
  return "this target has no fixed Inst bits: its instructions have no Inst field, so any encoding is done in C++";
}

function* wholeTable(database: Database): Work<EncodingTable> {
  const table = new Map<number, Encoding[]>();
  for (const encoding of yield* database.slowIndex(allEncodings)) append(table, encoding.width, encoding);
  const kept = [...table].map(([width, all]) => [width, withoutTemplates(all)] as const);
  return new Map(kept.filter(([, { length }]) => length > 0).sort(([left], [right]) => left - right));
}

/** Those of a directive such as `.insn` take the opcode as an operand, so they would match and use up every word. */
function withoutTemplates(encodings: readonly Encoding[]): Encoding[] {
  const opcodeBits = encodings.reduce((bits, { mask, hiddenBy }) => (hiddenBy ? bits : bits & mask), -1n) || -1n;
  return encodings.filter(({ mask, hiddenBy }) => !hiddenBy || (mask & opcodeBits) !== 0n);
}
