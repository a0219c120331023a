import type { Diagnostic } from "../../context/diagnostics.ts";
import type { Position } from "../../context/sources.ts";
import type { Variable } from "../records/namespace.ts";
import { Template, type Parameter, type TableRecord } from "../records/record.ts";
import type { FieldDeclaration } from "../records/layout.ts";
import type { Name } from "../values/names.ts";
import type { VariableValue } from "../values/value.ts";

/** The variable of a `foreach` statement, or of an operator such as `!foreach`. */
export interface Iterator {
  readonly variable: VariableValue;
  readonly position: Position;
}

export type Meaning =
  | { readonly kind: "local"; readonly variable: Variable }
  | { readonly kind: "failed"; readonly cause: Diagnostic }
  | { readonly kind: "iterator"; readonly iterator: Iterator }
  | { readonly kind: "field"; readonly field: FieldDeclaration }
  | { readonly kind: "parameter"; readonly parameter: Parameter }
  | { readonly kind: "name"; readonly owner: Template };

const NO_ITERATORS: readonly Iterator[] = [];

/** The names that are visible in a block, apart from the global ones. */
export class Scope {
  locals: Map<Name, Variable> | undefined = undefined;
  /** Those whose `defvar` failed. */
  failedLocals: Map<Name, Diagnostic> | undefined = undefined;

  /** @param record Its fields and template arguments are visible here. */
  constructor(
    readonly parent: Scope | undefined,
    readonly record?: TableRecord,
    readonly iterators = NO_ITERATORS,
    readonly isOperatorBody = false,
  ) {}

  find(name: Name): Meaning | undefined {
    const variable = this.locals?.get(name);
    if (variable) return { kind: "local", variable };
    const cause = this.failedLocals?.get(name);
    if (cause) return { kind: "failed", cause };
    const { record, iterators } = this;
    for (let index = 0; index < iterators.length; index++)
      if (iterators[index].variable.data === name) return { kind: "iterator", iterator: iterators[index] };
    if (record !== undefined) {
      const field = record.layout.find(name);
      if (field !== undefined) return { kind: "field", field };
      if (record instanceof Template) {
        const { parameters } = record;
        for (let index = 0; index < parameters.length; index++)
          if (parameters[index].name === name) return { kind: "parameter", parameter: parameters[index] };
        if (name.text === "NAME") return { kind: "name", owner: record };
      }
    }
    return this.parent?.find(name);
  }

  /** For suggestions. */
  *visibleNames(): Generator<Name> {
    yield* this.locals?.keys() ?? [];
    yield* this.iterators.map(({ variable }) => variable.data);
    yield* this.record?.layout.fields().map(({ name }) => name) ?? [];
    if (this.record instanceof Template) yield* this.record.parameters.map(({ name }) => name);
    yield* this.parent?.visibleNames() ?? [];
  }
}
