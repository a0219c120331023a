import type { Position, Span } from "../../../context/sources.ts";
import { between } from "../../../inspect/why/between.ts";
import type { TableGenContext } from "../../context.ts";
import type { Variable } from "../../records/namespace.ts";

/** Where each `defvar` and `defset` is named. The log of expressions lacks those in the bounds of a range. */
export class VariableUses {
  private readonly uses: { readonly position: Position; readonly variable: Variable }[] = [];

  constructor({ symbols, variables }: TableGenContext) {
    const byPosition = new Map(variables.map((variable) => [variable.position, variable]));
    for (let index = 0; index < symbols.length; index++) {
      const { position, kind, definition } = symbols.at(index);
      const variable =
        (kind === "defvar" || kind === "defset") && position !== definition && byPosition.get(definition);
      if (variable) this.uses.push({ position, variable });
    }
    this.uses.sort((left, right) => left.position - right.position);
  }

  within({ start, end }: Span): VariableUses["uses"] {
    return between(this.uses, ({ position }) => position, start, end);
  }
}
