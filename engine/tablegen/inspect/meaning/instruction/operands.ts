import { memoize } from "../../../../context/memoize.ts";
import type { Database } from "../../../../inspect/database.ts";
import type { TableRecord } from "../../../records/record.ts";
import { Kind, type Value } from "../../../values/value.ts";
import { shapeOf } from "../../shapes.ts";
import { recordsOf } from "../records.ts";

export interface OperandPart {
  readonly name: string | undefined;
  /** A `RegisterClass`, a `RegisterOperand`, an `Operand`, or a marker such as `unknown`. */
  readonly type: TableRecord | undefined;
}

export interface Operand extends OperandPart {
  readonly isOutput: boolean;
  /** Those of its type's `MIOperandInfo`, which go by `$operand.part`. */
  readonly parts: readonly OperandPart[];
  /** Parallel to `parts`: the names that the instruction gives them, as in `(memri $offset, $base):$address`. */
  readonly aliases: readonly (string | undefined)[];
}

/** Outputs, then inputs, without `variable_ops`. */
export function operandsOf(database: Database, instruction: TableRecord): readonly Operand[] {
  const records = recordsOf(database);
  const [outputs, inputs] = database.index(operandLists);
  return [
    ...outputs(records.value(instruction, "OutOperandList")),
    ...inputs(records.value(instruction, "InOperandList")),
  ];
}

/** What a name in `Inst` stands for: an operand, or a part of one to which the instruction gives that name. */
export function operandNamed(operands: readonly Operand[], name: string): OperandPart | undefined {
  for (const { aliases, parts } of operands) {
    if (aliases.includes(name)) return { name, type: parts[aliases.indexOf(name)]?.type };
  }
  return operands.find((operand) => operand.name === name);
}

/** Thousands of instructions share a few hundred lists. */
function operandLists(database: Database): ((list: Value | undefined) => readonly Operand[])[] {
  const records = recordsOf(database);
  const partsOf = memoize((type: TableRecord) =>
    argumentsOf(records.value(type, "MIOperandInfo")).map(({ name, value }) => ({ name, type: typeOf(value) })),
  );
  return [true, false].map((isOutput) =>
    memoize((list: Value | undefined) =>
      argumentsOf(list).flatMap(({ name, value }): Operand[] => {
        const type = typeOf(value);
        if (type && records.name(type) === "variable_ops") return [];
        const aliases = argumentsOf(value).map((part) => part.name);
        return [{ name, type, isOutput, parts: type ? partsOf(type) : [], aliases }];
      }),
    ),
  );
}

function argumentsOf(dag: Value | undefined): readonly { name: string | undefined; value: Value }[] {
  const shape = dag && shapeOf(dag);
  return shape?.kind === "dag" ? shape.arguments : [];
}

function typeOf(value: Value): TableRecord | undefined {
  const named = value.kind === Kind.Dag ? value.operands[0] : value;
  return named.kind === Kind.Def ? named.data : undefined;
}
