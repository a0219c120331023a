import type { LintRule } from "../../../../inspect/lint/rule.ts";
import { bitsBeyondSize, encodingConflict, unencodedOperand, unsetBits } from "./encoding-rules.ts";
import { assemblyOperand, constraintOperand, instOperand, operandName, operandType } from "./operand-rules.ts";
import { emptyInstRW, overlappingInstRW, registerSet } from "./set-rules.ts";

export const RULES: readonly LintRule[] = [
  encodingConflict,
  instOperand,
  assemblyOperand,
  constraintOperand,
  operandName,
  operandType,
  emptyInstRW,
  overlappingInstRW,
  registerSet,
  unsetBits,
  bitsBeyondSize,
  unencodedOperand,
];
