// What an instruction's own fields say.
import { hex } from "../../../../inspect/browse/bit-slices.ts";
import { bitsText, valueText } from "../../../../inspect/browse/value-text.ts";
import type { Database } from "../../../../inspect/database.ts";
import type { TableRecord } from "../../../records/record.ts";
import { Kind } from "../../../values/value.ts";
import { mention, separated } from "../facts.ts";
import { recordsOf } from "../records.ts";
import { sourceOf } from "../source.ts";
import type { Fact } from "../../../../inspect/views/view.ts";
import { assemblyVariant } from "./assembly.ts";
import { bitsOf, encodingsOf, isPseudo } from "./encodings.ts";
import { operandsOf, type OperandPart } from "./operands.ts";

const LONGEST_VALUE = 1_000;

/** Each distinct spelling of an `AsmString`, with the numbers of the syntaxes that have it. */
export function spellingsOf(database: Database, def: TableRecord): Map<string, number[]> {
  const records = recordsOf(database);
  const written = records.text(def, "AsmString") ?? "";
  const syntaxes = ["AsmWriter", "AsmParserVariant"].flatMap((className) =>
    records.defsOf(className).map((each) => records.number(each, "Variant") ?? 0),
  );
  const spellings = new Map<string, number[]>();
  for (const syntax of new Set([0, ...syntaxes.sort((left, right) => left - right)])) {
    const text = assemblyVariant(written, syntax)
      .replace(/\\([{|}])/g, "$1")
      .replace(/\s+/g, " ")
      .trim();
    if (text !== "") spellings.set(text, [...(spellings.get(text) ?? []), syntax]);
  }
  return spellings;
}

export function assemblyFacts(database: Database, instruction: TableRecord): Fact[] {
  const records = recordsOf(database);
  const spellings = spellingsOf(database, instruction);
  const nameOf = (syntax: number): string => {
    const variant = records.defsOf("AsmParserVariant").find((def) => records.number(def, "Variant") === syntax);
    return (variant && records.text(variant, "Name")) || `syntax ${syntax}`;
  };
  return [...spellings].map(([text, syntaxes]) => ({
    text: [text],
    note: spellings.size > 1 ? [syntaxes.map(nameOf).join(", ")] : undefined,
    source: sourceOf(database, instruction, "AsmString"),
  }));
}

export function operandFacts(database: Database, instruction: TableRecord): Fact[] {
  const records = recordsOf(database);
  const sourceIn = (field: string): Fact["source"] => sourceOf(database, instruction, field);
  const partFact = ({ name, type }: OperandPart): Fact => ({
    label: name && `$${name}`,
    text: [type ? mention(database, type) : "?"],
  });
  const written = operandsOf(database, instruction).map((operand): Fact => {
    const { isOutput, parts, aliases } = operand;
    return {
      ...partFact(operand),
      note: [isOutput ? "output" : "input"],
      source: sourceIn(isOutput ? "OutOperandList" : "InOperandList"),
      children: parts.map((part, index) => partFact({ ...part, name: aliases[index] ?? part.name })),
      startsClosed: true,
    };
  });
  const more = ["OutOperandList", "InOperandList"].flatMap((field): Fact[] => {
    const list = records.value(instruction, field)?.operands ?? [];
    const isVariable = list.some((item) => item.kind === Kind.Def && records.name(item.data) === "variable_ops");
    return isVariable ? [{ text: ["variable_ops"], note: ["any number more"], source: sourceIn(field) }] : [];
  });
  const implicit = Object.entries({ Defs: "implicit output", Uses: "implicit input" }).flatMap(
    ([field, role]): Fact[] => {
      const registers = records.list(instruction, field).map((register) => [mention(database, register)]);
      return registers.length > 0 ? [{ text: separated(registers, ", "), note: [role], source: sourceIn(field) }] : [];
    },
  );
  const constraints = records.text(instruction, "Constraints")?.trim();
  const tied = constraints ? [{ text: [constraints], note: ["constraint"], source: sourceIn("Constraints") }] : [];
  return [...written, ...more, ...implicit, ...tied];
}

export function encodingFacts(database: Database, instruction: TableRecord): Fact[] {
  const records = recordsOf(database);
  const additional = records
    .defsOf("AdditionalEncoding")
    .filter((def) => records.record(def, "AliasOf") === instruction);
  const encodings = [instruction, ...additional].flatMap((def) => encodingsOf(database, def));
  if (encodings.length === 0) return [whyNoEncoding(database, instruction)];
  return encodings.flatMap((encoding): Fact[] => {
    const { holder, mode, namespace, width, mask, value, hiddenBy } = encoding;
    const source = sourceOf(database, holder, "Inst");
    const notes = [`${width} bits`, namespace && `namespace ${namespace}`, hiddenBy && `not decoded: ${hiddenBy}`];
    return [
      {
        label: mode && records.name(mode),
        text: bitsText(records.model, bitsOf(encoding), LONGEST_VALUE),
        wraps: true,
        source,
      },
      {
        text: [`${hex(value, width)} under the mask ${hex(mask, width)}`],
        note: [notes.filter(Boolean).join(", ")],
        source,
      },
    ];
  });
}

function whyNoEncoding(database: Database, instruction: TableRecord): Fact {
  const records = recordsOf(database);
  if (isPseudo(database, instruction)) {
    const result = records.value(instruction, "ResultInst");
    const source = sourceOf(database, instruction, result ? "ResultInst" : "isPseudo");
    return result
      ? { label: "expands to", text: valueText(records.model, result, LONGEST_VALUE), source }
      : { text: ["none: it is a pseudo-instruction"], source };
  }
  const inst = records.value(instruction, "Inst");
  if (!inst) return { text: ["no Inst field: any encoding is done in C++"], source: sourceOf(database, instruction) };
  const note = inst.kind === Kind.Dag ? "of variable length" : "no fixed word: Size is 0, or no bit is set";
  return {
    text: valueText(records.model, inst, LONGEST_VALUE),
    note: [note],
    source: sourceOf(database, instruction, "Inst"),
  };
}

export function predicateFacts(database: Database, instruction: TableRecord): Fact[] {
  const records = recordsOf(database);
  return records.list(instruction, "Predicates").map((predicate) => {
    const code = records.text(predicate, "CondString")?.trim();
    const features =
      records.number(predicate, "AssemblerMatcherPredicate") === 1 && records.value(predicate, "AssemblerCondDag");
    const source = (field: string): Fact["source"] => sourceOf(database, predicate, field);
    return {
      text: [mention(database, predicate)],
      source: sourceOf(database, instruction, "Predicates"),
      children: [
        ...(code ? [{ label: "to select", text: [code], source: source("CondString") }] : []),
        ...(features
          ? [{ label: "to assemble", text: valueText(records.model, features), source: source("AssemblerCondDag") }]
          : []),
      ],
    };
  });
}
