import { Mark } from "./marks.ts";
import type { Name } from "./names.ts";
import { Kind, type OperationValue, type Value } from "./value.ts";

/** The names that occur in values outside the reach of a `!foreach` or the like that binds them. */
export class FreeNames {
  private readonly known = new Map<Value, readonly Name[]>();

  of(value: Value): readonly Name[] {
    if ((value.mask & Mark.Names) === 0) return [];
    if (value.kind === Kind.Variable || value.kind === Kind.AnonymousName) return [value.data];
    let names = this.known.get(value);
    if (names === undefined) {
      names = this.among(value.operands, value.kind === Kind.Operation ? value.data.variables : []);
      this.known.set(value, names);
    }
    return names;
  }

  /** `bound` is hidden in the last operand, which is the body. */
  among(operands: readonly Value[], bound: OperationValue["data"]["variables"]): readonly Name[] {
    let all: readonly Name[] = [];
    operands.forEach((operand, index) => {
      let names = this.of(operand);
      if (index === operands.length - 1 && bound.length > 0) names = names.filter((name) => !bound.includes(name));
      const missing = names.filter((name) => !all.includes(name));
      if (missing.length > 0) all = missing.length + all.length === names.length ? names : all.concat(missing);
    });
    return all;
  }
}
