import type { Span } from "../../context/sources.ts";
import type { Template } from "../records/record.ts";
import type { TemplateArguments } from "../records/template-arguments.ts";
import { Bindings } from "../resolve/bindings.ts";
import type { Name } from "../values/names.ts";
import type { Value } from "../values/value.ts";
import {
  EventKind,
  type Frame,
  type InheritEvent,
  type InstantiateEvent,
  type SubstituteEvent,
} from "../history/events.ts";
import type { Expression } from "../history/expression-log.ts";

/** Where a pass got the value of a name from. */
export interface Binding {
  readonly kind: "argument" | "default" | "name" | "loop";
  readonly name: Name;
  readonly value: Value;
  /** The class or multiclass whose argument or `NAME` it is. */
  readonly owner: Template | undefined;
  readonly span: Span;
  /** The text that gave the value, where that is one expression. */
  readonly expression: Expression | undefined;
  /** For a loop's variable, the list that it runs over. */
  readonly list?: Expression;
}

export type BindingEvent = InheritEvent | InstantiateEvent | SubstituteEvent;

/**
 * What the event's pass bound. A history keeps each argument list and loop round once, and this puts them together.
 * @param ownName The value of `NAME` for a parent of the record.
 */
export function bindingsOf(event: BindingEvent, ownName: Value): Binding[] {
  if (event.kind === EventKind.Substitute) return frameBindings(event.subject);
  const written = event.subject.arguments;
  if (event.kind === EventKind.Instantiate) return argumentBindings(written, event.subject.values);
  return [...argumentBindings(written, written.values), nameBinding(written, ownName, undefined)];
}

export function toBindings(all: readonly Pick<Binding, "name" | "value">[]): Bindings {
  return new Bindings(
    all.map(({ name }) => name),
    all.map(({ value }) => value),
  );
}

export function frameBindings(frame: Frame | undefined): Binding[] {
  if (frame === undefined) return [];
  if (frame.kind === "expansion") {
    return [
      ...argumentBindings(frame.arguments, frame.arguments.values),
      nameBinding(frame.arguments, frame.name.value, frame.name),
    ];
  }
  const outer = frameBindings(frame.outer);
  const name = frame.loop.iterator?.data;
  if (name === undefined) return outer;
  const own: Binding = {
    kind: "loop",
    name,
    value: frame.element,
    owner: undefined,
    span: frame.loop.source,
    expression: undefined,
    list: frame.loop.source,
  };
  return [...outer.filter((binding) => binding.name !== name), own];
}

function argumentBindings(written: TemplateArguments, values: readonly Value[]): Binding[] {
  const owner = written.target;
  return values.map((value, index) => {
    const { variable, defaultExpression } = owner.parameters[index];
    const expression = written.expressions[index] ?? defaultExpression;
    return {
      kind: written.expressions[index] ? "argument" : "default",
      name: variable.data,
      value,
      owner,
      span: expression ?? written,
      expression,
    };
  });
}

function nameBinding(written: TemplateArguments, value: Value, expression: Expression | undefined): Binding {
  const owner = written.target;
  return { kind: "name", name: owner.nameVariable.data, value, owner, span: expression ?? written, expression };
}
