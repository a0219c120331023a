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

/** One slip, even in a class, loses a name or two. More than this many are a way of writing. */
const MOST_NAMES_LOST_BY_SLIPS = 4;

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
    if (lost.size <= MOST_NAMES_LOST_BY_SLIPS || showsAnEncoder(database)) return faults;
    const remark = ". Only -gen-emitter refuses that, and nothing here suggests that this target runs it";
    return faults.map((fault) => ({ ...fault, severity: "warning", message: fault.message + remark }));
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
      if (!text.includes("$")) return [];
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
  "operands in Constraints or DisableEncoding that the instruction lacks",
  (database) => (def, operands) =>
    ["Constraints", "DisableEncoding"].flatMap((field) => {
      const mentions = (recordsOf(database).text(def, field) ?? "").matchAll(/\$(\w+)(?:\.(\w+))?/g);
      const isKnown = (name: string, part: string | undefined): boolean =>
        part === undefined
          ? operandNamed(operands, name) !== undefined
          : operands.some((operand) => operand.name === name && operand.parts.some((each) => each.name === part));
      return [...mentions]
        .filter(([, name, part]) => !isKnown(name, part))
        .map(([whole]) => `has '${whole}' in its ${field}, but has no such operand; ${listOperands(operands)}`);
    }),
);

export const operandName = errorRule(
  "operand-name",
  "operands with no name, or the name of another",
  () => (_, operands) =>
    operands.flatMap(({ name }, index) => {
      if (name === undefined) return [`has no name for its operand ${index}`];
      return operands.findIndex((other) => other.name === name) < index ? [`has two operands named '$${name}'`] : [];
    }),
);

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

/** Which backends a target runs is in its build files. One with an encoder soon names C++ for it, or for its parser. */
function showsAnEncoder(database: Database): boolean {
  const records = recordsOf(database);
  const namesCode = (def: TableRecord): boolean =>
    Boolean(records.text(def, "EncoderMethod") || records.text(def, "PostEncoderMethod"));
  return (
    records.defsOf("AsmParser").length > 1 ||
    records.defsOf("AsmOperandClass").length > 1 ||
    ["DAGOperand", "Instruction"].some((className) => records.defsOf(className).some(namesCode))
  );
}
