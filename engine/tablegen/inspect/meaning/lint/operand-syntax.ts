// Faults in the small languages of `AsmString` and `Constraints`, each as the rest of a sentence about the instruction.
import type { Operand } from "../instruction/operands.ts";

/** Of one variant, as the assembly writer's generator reads it. */
export function assemblySyntaxFaults(variant: string): string[] {
  return [...variant.matchAll(/\\.|\$\$|\$\{[^}]*\}?/gs)].flatMap(([piece]) => {
    if (/^(?:\\[nt${|}\\]|\$\$|\$\{\w*(?::\w+)?\})$/.test(piece)) return [];
    const why = piece.startsWith("\\") ? "an unknown escape" : "neither ${name} nor ${name:modifier}";
    return [`has '${piece}' in its AsmString, which is ${why}`];
  });
}

/** Names that are no operands are not its concern. */
export function constraintFaults(constraints: string, operands: readonly Operand[]): string[] {
  const operandOf = (name: string): Operand | undefined =>
    operands.find((operand) => operand.name === name || operand.aliases.includes(name));
  return constraints.split(",").flatMap((written) => {
    const constraint = written.trim();
    if (constraint === "" || /^@earlyclobber\s+\$/.test(constraint)) return [];
    const tie = /^\$(\w+)\S*\s+=\s+\$(\w+)/.exec(constraint);
    if (!tie)
      return [
        `has '${constraint}' in its Constraints, which is neither '$a = $b', with the spaces, nor '@earlyclobber $a'`,
      ];
    const [left, right] = tie.slice(1).map(operandOf);
    if (!left || left.isOutput !== right?.isOutput) return [];
    return [`ties two ${left.isOutput ? "outputs" : "inputs"} in '${constraint}'; a tie joins an output and an input`];
  });
}
