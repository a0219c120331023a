import type { Form } from "../operators/operator.ts";
import type { FreeNames } from "./free-names.ts";
import { Mark } from "./marks.ts";
import type { Name } from "./names.ts";
import { isOwnFirstBit, Kind, type Value } from "./value.ts";

/** The marks of a value that is made of these parts. */
export function maskOf(kind: Kind, data: Value["data"], operands: readonly Value[], freeNames: FreeNames): number {
  let mask = 0;
  for (let index = 0; index < operands.length; index++) mask |= operands[index].mask;
  switch (kind) {
    case Kind.Variable:
      return mask | Mark.Unresolved | (data as Name).mark;
    case Kind.BitOf:
    case Kind.Instance:
      return mask | Mark.Unresolved;
    case Kind.Bits:
      for (let index = 0; index < operands.length; index++)
        if (!isOwnFirstBit(operands[index])) return mask | Mark.Unstable;
      return mask;
    case Kind.Operation:
      return operationMask(data as Form, operands, mask, freeNames);
    default:
      return mask;
  }
}

function operationMask(
  { operator, variables }: Form,
  operands: readonly Value[],
  operandMask: number,
  freeNames: FreeNames,
): number {
  let mask = operandMask | (operator.actsAsContainer ? 0 : Mark.Unresolved) | (operator.marks?.(operands) ?? 0);
  if (variables.length > 0) {
    mask &= ~Mark.Names;
    for (const name of freeNames.among(operands, variables)) mask |= name.mark;
  }
  return mask;
}
