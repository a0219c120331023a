import type { Value } from "../values/value.ts";

/** Printed text, with the operands in their places. */
export type Parts = (string | Value)[];

/** `head(a, b)` */
export function callParts(head: string, operands: readonly (string | Value)[]): Parts {
  const parts: Parts = [`${head}(`];
  operands.forEach((operand, index) => (index === 0 ? parts.push(operand) : parts.push(", ", operand)));
  parts.push(")");
  return parts;
}
