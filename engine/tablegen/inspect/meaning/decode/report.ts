// What `decode` and `opcodes` print.
import type { Database } from "../../../../inspect/database.ts";
import { columns, counted, page } from "../../../../inspect/report/layout.ts";
import { placeText } from "../../../../inspect/report/places.ts";
import { runText } from "../instruction/bit-sets.ts";
import type { Candidate } from "./candidate.ts";
import type { Decoded } from "./decode.ts";
import type { OpcodeMap, RangeUse } from "./opcode-map.ts";
import type { OperandValue } from "./operand-values.ts";

export function decodedText(database: Database, input: string, { candidates, misses }: Decoded): string {
  const heading =
    candidates.length > 0
      ? `${input}: ${counted(candidates.length, "candidate")}`
      : `${input}: no instruction has these fixed bits; the nearest are`;
  const orders = new Set(candidates.map(({ order }) => order));
  const caveat =
    orders.size > 1 ? ["The records do not give the byte order, so each is tried; --order picks one."] : [];
  const blocks = [...candidates, ...misses].map((candidate) => ["", ...candidateLines(database, candidate)]);
  return page([heading, ...caveat, ...blocks.flat()]);
}

export function decodedJson(input: string, { candidates, misses }: Decoded): object {
  return { input, candidates: candidates.map(candidateJson), nearest: misses.map(candidateJson) };
}

export function opcodeMapText(map: OpcodeMap): string {
  const others = map.uncounted;
  const rows = map.rows.map((row) => [row.digits, row.used, namesIn(row)]);
  return page([
    `${map.width}-bit words${map.range && ` with ${map.range}`}: ${counted(map.count, "instruction")}, ${map.used}`,
    ...(others.length > 0 ? [`Instructions of ${others.join(" or ")} bits are not counted.`] : []),
    ...(map.by === undefined ? [] : ["", ...columns([[map.by, "Words", "Instructions"], ...rows])]),
    ...(map.by === undefined && map.count > 0 ? ["", namesIn(map)] : []),
  ]);
}

export function opcodeMapJson(map: OpcodeMap): object {
  const use = ({ range, state, share, instructions }: RangeUse): object => ({
    range,
    state,
    share,
    instructions: instructions.map(({ name }) => name),
  });
  return { width: map.width, uncounted: map.uncounted, ...use(map), by: map.by ?? null, rows: map.rows.map(use) };
}

function candidateLines(database: Database, candidate: Candidate): string[] {
  const { record, assembly, location, slices, operands, predicates, namespace, differsIn, reading } = candidate;
  const diagram = columns(
    [
      slices.map(runText),
      slices.map(({ digits }) => digits),
      slices.map(({ kind, text, differs }) => (differs ? `not ${text}` : kind === "fixed" ? "" : text)),
    ],
    Infinity,
  );
  const facts = [
    ...(differsIn === undefined ? [] : [`differs in ${differsIn}`]),
    ...(predicates.length > 0 ? [`needs ${predicates.map(({ name, label }) => label ?? name).join(", ")}`] : []),
    ...(namespace === "" ? [] : [`in the decoder namespace ${namespace}`]),
    ...candidate.doubts.map((doubt) => `unlikely: ${doubt}`),
    ...candidate.notes,
  ];
  const details = [
    ...(reading === undefined ? [] : [reading]),
    ...diagram.filter((line) => line !== ""),
    ...columns(operands.map(operandCells)),
    ...facts,
  ];
  const heading = [record.name, assembly, location && placeText(database, location)].filter(Boolean).join("  ");
  return [heading, ...details.map((line) => `  ${line}`)];
}

function operandCells({ name, value, type, register, spellings, method }: OperandValue): string[] {
  const meaning = register ? `${register.name}${spellings.length > 0 ? ` (${spellings.join(", ")})` : ""}` : type?.name;
  return [name, `= ${value}`, `${meaning ?? ""}${method ? `, as encoded: ${method} (C++) converts it` : ""}`];
}

function candidateJson(candidate: Candidate): object {
  const { record, operands, assembly, word, width, order, namespace, predicates, location, differsIn } = candidate;
  return {
    name: record.name,
    operands: operands.map(({ name, value, type, register, method }) => ({
      name,
      value,
      type: type?.name,
      register: register?.name,
      method,
    })),
    assembly,
    word,
    width,
    order,
    namespace,
    predicates: predicates.map(({ name }) => name),
    file: location?.file,
    line: location?.line,
    differsIn,
    doubts: candidate.doubts,
    notes: candidate.notes,
  };
}

function namesIn({ instructions, count }: RangeUse): string {
  const more = count > instructions.length ? ` and ${count - instructions.length} more` : "";
  return instructions.map(({ name }) => name).join(", ") + more;
}
