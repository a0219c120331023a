import type { Span } from "../../context/sources.ts";
import type { Expression } from "../history/expression-log.ts";
import type { Value } from "../values/value.ts";
import type { TableClass, Template } from "./record.ts";

/** `Name<args>` as written, from the name to the closing bracket. Both arrays are parallel to the parameters. */
export interface TemplateArguments<T extends Template = Template> extends Span {
  readonly target: T;
  /** A hole where the default applies. */
  readonly expressions: readonly (Expression | undefined)[];
  /** Cast to the parameter's type, or the default. */
  readonly values: readonly Value[];
}

/** Which arguments a use of a class passes, and how. */
export interface Spelling {
  /** The parameter of each argument, in the order written. */
  readonly order: readonly number[];
  /** The same for all uses of the class with this order and as many positional arguments. */
  readonly signature: number;
}

/** The arguments of `Class<args>` as a value, where their spelling is part of its identity. */
export interface InstanceArguments extends TemplateArguments<TableClass>, Spelling {
  readonly positionalCount: number;
}
