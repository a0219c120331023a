import type { LintRule } from "../../../../inspect/lint/rule.ts";
import { bitsBeyondSize, encodingConflict, unencodedOperand, unsetBits } from "./encoding-rules.ts";
import { assemblyOperand, constraintOperand, instOperand, operandName } from "./operand-rules.ts";
import { emptyInstRW, overlappingInstRW, registerSet } from "./set-rules.ts";

export const RULES: readonly LintRule[] = [
  encodingConflict,
  instOperand,
  assemblyOperand,
  constraintOperand,
  operandName,
  emptyInstRW,
  overlappingInstRW,
  registerSet,
  unsetBits,
  bitsBeyondSize,
  unencodedOperand,
];
