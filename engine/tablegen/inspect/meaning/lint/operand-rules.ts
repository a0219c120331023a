import { memoize } from "../../../../context/memoize.ts";
import type { Database } from "../../../../inspect/database.ts";
import type { Fault, LintRule } from "../../../../inspect/lint/rule.ts";
import type { TableRecord } from "../../../records/record.ts";
import { Kind, type Value } from "../../../values/value.ts";
import { assemblyVariant, namesInAssembly } from "../instruction/assembly.ts";
import { holdersOf, isPseudo, variableOf } from "../instruction/encodings.ts";
import { operandNamed, operandsOf, type Operand } from "../instruction/operands.ts";
import { recordsOf } from "../records.ts";
import { needsEncodings, needsInstructions } from "./applies.ts";
import { faultsOfEach } from "./faults.ts";
import { assemblySyntaxFaults, constraintFaults } from "./operand-syntax.ts";

/** One slip, even in a class, loses a name or two. More than this many are a way of writing. */
const MOST_NAMES_LOST_BY_SLIPS = 4;

const OPERAND_CLASSES = [
  "DAGOperand",
  "Operand",
  "RegisterClass",
  "RegisterOperand",
  "PointerLikeRegClass",
  "unknown_class",
];

export const instOperand: LintRule = {
  name: "inst-operand",
  finds: "operands in Inst that the instruction lacks",
  whyNot: needsEncodings,
  *check(database) {
    const records = recordsOf(database);
    const variablesIn = memoize(({ operands }: Value) => [
      ...new Set(operands.flatMap((bit) => variableOf(bit) ?? [])),
    ]);
    const lost = new Set<string>();
    const faults = yield* faultsOfEach(records.defsOf("Instruction"), (def) => {
      if (isPseudo(database, def)) return [];
      const operands = operandsOf(database, def);
      const disabled: readonly string[] = records.text(def, "DisableEncoding")?.match(/(?<=\$)[\w.]+/g) ?? [];
      return holdersOf(database, def).flatMap(({ holder }) => {
        const inst = records.value(holder, "Inst");
        const names = inst?.kind === Kind.Bits ? variablesIn(inst) : [];
        return names.flatMap((name) => {
          const exists = operandNamed(operands, name) !== undefined;
          if ((exists && !disabled.includes(name)) || mayStayOpen(database, holder, name)) return [];
          if (!exists) lost.add(name);
          const fault = exists ? "DisableEncoding names it" : `no operand '$${name}'; ${listOperands(operands)}`;
          return [errorIn(database, def, `has the field ${name} in its Inst, but ${fault}`)];
        });
      });
    });
    if (lost.size <= MOST_NAMES_LOST_BY_SLIPS || !seemsOnlyToDecode(database)) return faults;
    const remark = ". Only -gen-emitter refuses that, and this target seems to have only a disassembler";
    return faults.map((fault) => ({
      ...fault,
      severity: "warning",
      mayBeError: true,
      message: fault.message + remark,
    }));
  },
};

export const assemblyOperand = errorRule(
  "asm-operand",
  "operands in AsmString that the instruction lacks",
  (database) => {
    const records = recordsOf(database);
    const variantsFor = (className: string): number[] => usedVariants(database, className);
    const [printed, parsed] = [variantsFor("AssemblyWriters"), variantsFor("AssemblyParserVariants")];
    return (def, operands) => {
      const text = records.text(def, "AsmString") ?? "";
      if (!/[$\\]/.test(text)) return [];
      const malformed = new Set(printed.flatMap((variant) => assemblySyntaxFaults(assemblyVariant(text, variant))));
      if (malformed.size > 0) return [...malformed];
      const isParsed = records.number(def, "isCodeGenOnly") !== 1;
      const variants = new Set(text.includes("{") && isParsed ? [...printed, ...parsed] : printed);
      const names = new Set([...variants].flatMap((variant) => namesInAssembly(assemblyVariant(text, variant))));
      return [...names]
        .filter((name) => !operands.some((operand) => operand.name === name))
        .map((name) =>
          name === ""
            ? "has a '$' with no name in its AsmString; a dollar sign is written '$$'"
            : `has '$${name}' in its AsmString, but has no such operand; ${listOperands(operands)}`,
        );
    };
  },
);

export const constraintOperand = errorRule(
  "constraint-operand",
  "Constraints that are malformed, and operands there or in DisableEncoding that the instruction lacks",
  (database) => (def, operands) => {
    const textOf = (field: string): string => recordsOf(database).text(def, field) ?? "";
    const unknown = ["Constraints", "DisableEncoding"].flatMap((field) => {
      const isKnown = (name: string, part: string | undefined): boolean =>
        part === undefined
          ? operandNamed(operands, name) !== undefined
          : operands.some((operand) => operand.name === name && operand.parts.some((each) => each.name === part));
      return [...textOf(field).matchAll(/\$(\w+)(?:\.(\w+))?/g)]
        .filter(([, name, part]) => !isKnown(name, part))
        .map(([whole]) => `has '${whole}' in its ${field}, but has no such operand; ${listOperands(operands)}`);
    });
    return [...unknown, ...constraintFaults(textOf("Constraints"), operands)];
  },
);

export const operandName = errorRule(
  "operand-name",
  "operands with no name, or the name of another",
  () => (_, operands) => {
    const faults = operands.flatMap(({ name, parts, aliases }, index) => {
      const expected = Math.max(parts.length, 1);
      if (aliases.length > 0 && aliases.length !== expected)
        return [`names ${aliases.length} of the parts of its operand ${index}, which has ${expected}`];
      return name === undefined ? [`has no name for its operand ${index}`] : [];
    });
    const names = operands.flatMap(({ name, aliases }) => [name, ...aliases]);
    const repeated = new Set(names.filter((name, index) => name !== undefined && names.indexOf(name) < index));
    return [...faults, ...Array.from(repeated, (name) => `has two operands named '$${name}'`)];
  },
);

export const operandType = errorRule("operand-type", "operands whose type is no operand class", (database) => {
  const records = recordsOf(database);
  const isOperandType = memoize((type: TableRecord) => OPERAND_CLASSES.some((name) => records.isA(type, name)));
  return (_, operands) =>
    operands.flatMap(({ name, type }, index) =>
      type && !isOperandType(type)
        ? [
            `has '${records.name(type)}' as the type of its operand ${name ? `$${name}` : index}, but that is no register class or Operand`,
          ]
        : [],
    );
});

/** `prepare` gives what says of one instruction the rest of each sentence that starts with it. */
function errorRule(
  name: string,
  finds: string,
  prepare: (database: Database) => (def: TableRecord, operands: readonly Operand[]) => string[],
): LintRule {
  const check: LintRule["check"] = (database) => {
    const faultsIn = prepare(database);
    return faultsOfEach(recordsOf(database).defsOf("Instruction"), (def) =>
      faultsIn(def, operandsOf(database, def)).map((fault) => errorIn(database, def, fault)),
    );
  };
  return { name, finds, whyNot: needsInstructions, check };
}

function errorIn({ model }: Database, def: TableRecord, fault: string): Fault {
  return { severity: "error", records: [def], message: `'${model.nameOf(def)}' ${fault}` };
}

function listOperands(operands: readonly Operand[]): string {
  const names = operands.flatMap(({ name }) => (name === undefined ? [] : [`$${name}`]));
  return names.length === 0 ? "it has none" : `it has ${names.join(", ")}`;
}

/** The encoder passes over what is declared with `field`. */
function mayStayOpen({ model }: Database, def: TableRecord, field: string): boolean {
  const slot = model.slotOf(def, field);
  return slot < 0 || def.layout.field(slot).mayStayOpen;
}

/** The `Variant`s of those in one list of the `Target`. */
function usedVariants(database: Database, list: string): number[] {
  const records = recordsOf(database);
  const users = records.defsOf("Target").flatMap((target) => records.list(target, list));
  return users.length === 0 ? [0] : users.map((user) => records.number(user, "Variant") ?? 0);
}

/**
 * Which backends a target runs is in its build files. One that names C++ to decode instructions, but none to encode or
 * parse any, has its `Inst` for the disassembler alone. One that names no C++ at all may just be new.
 */
function seemsOnlyToDecode(database: Database): boolean {
  const records = recordsOf(database);
  const someHas = (className: string, field: string): boolean =>
    records.defsOf(className).some((def) => records.text(def, field));
  return (
    someHas("Instruction", "DecoderMethod") &&
    !someHas("Instruction", "PostEncoderMethod") &&
    !someHas("DAGOperand", "EncoderMethod") &&
    ["AsmParser", "AsmOperandClass"].every((className) => records.defsOf(className).length <= 1)
  );
}
