import type { Span } from "../../context/sources.ts";
import type { TableGenContext } from "../context.ts";
import { EventKind, eventsOf, type HistoryEvent } from "../history/events.ts";
import { routeThrough, type Route } from "../history/writes.ts";
import { quoteValue } from "../print/values.ts";
import { TableClass, type TableRecord } from "../records/record.ts";
import { Carrier } from "../replay/carry.ts";
import { bindingsOf, type Binding } from "../replay/event-bindings.ts";
import { Scope, type Meaning } from "../syntax/scope.ts";
import type { Name } from "../values/names.ts";
import type { DefValue, Value, VariableValue } from "../values/value.ts";

/** A template argument or a loop's variable that had a part in making a record. */
interface Given {
  readonly binding: Binding;
  readonly variable: VariableValue;
  /** As it was in the end. */
  value(): Value;
}

/**
 * What an expression sees of a record beyond its fields: `NAME`, and what its classes, multiclasses and loops were
 * given. The record's own body does not see these, so they hide no global name. It lives in one `inScratch`.
 */
export class RecordScope extends Scope {
  /** Of the names that were looked up. */
  readonly used = new Map<Name, Binding>();
  private readonly given = new Map<Name, Given[]>();
  private readonly carrier: Carrier;

  constructor(
    private readonly context: TableGenContext,
    private readonly subject: TableRecord,
    /** Fails at the name that is being read. */
    private readonly refuse: (text: string, notes: { text: string; position: number }[]) => never,
  ) {
    super(undefined);
    this.carrier = new ScratchCarrier(context, context.values);
    this.addParents(subject.history, undefined, new Set());
    for (const event of eventsOf(subject.history))
      if (event.kind === EventKind.Substitute) this.add(bindingsOf(event, subject.name), event.previous ?? event);
    if (!(subject instanceof TableClass)) this.addName(subject.site);
  }

  override find(name: Name): Meaning | undefined {
    const candidates = this.candidatesFor(name);
    if (candidates.length === 0) return undefined;
    const values = candidates.map((each) => each.value());
    if (values.some(({ id }) => id !== values[0].id)) {
      const notes = candidates.map(({ binding: { owner, span } }, index) => ({
        text: `it is ${quoteValue(values[index])} in ${owner?.label ?? "this loop"}`,
        position: span.start,
      }));
      this.refuse(`'${name.text}' is ambiguous: this record was given several values under that name`, notes);
    }
    const [{ binding, variable }] = candidates;
    this.used.set(binding.name, { ...binding, value: values[0] });
    return { kind: "iterator", iterator: { variable, position: binding.span.start } };
  }

  override *visibleNames(): Generator<Name> {
    for (const name of this.given.keys()) if (this.candidatesFor(name).length > 0) yield name;
  }

  private candidatesFor(name: Name): readonly Given[] {
    const { context } = this;
    const candidates = this.given.get(name);
    return !candidates || context.findDefNamed(name) || context.globals.has(name) ? [] : candidates;
  }

  private addParents(history: HistoryEvent | undefined, outer: Route | undefined, seen: Set<HistoryEvent>): void {
    for (let event = history; event !== undefined && !seen.has(event); event = event.previous) {
      seen.add(event);
      if (event.kind !== EventKind.Inherit && event.kind !== EventKind.Instantiate) continue;
      const route = routeThrough(event, outer);
      this.add(bindingsOf(event, this.subject.name), event, route);
      this.addParents(event.subject.history, route, seen);
    }
  }

  private add(bindings: readonly Binding[], event: HistoryEvent, route?: Route): void {
    for (const binding of bindings) {
      if (binding.kind === "name") continue;
      const parameter = binding.owner?.parameters.find(({ variable }) => variable.data === binding.name);
      const variable =
        parameter?.variable ?? (this.context.values.variable(binding.name, binding.value.type) as VariableValue);
      const value = (): Value => this.carrier.carry(this.subject, [variable], event, route)[0];
      const name = parameter?.name ?? binding.name;
      this.given.set(name, [...(this.given.get(name) ?? []), { binding, variable, value }]);
    }
  }

  private addName(span: Span): void {
    const { names, values, types } = this.context;
    const name = names.get("NAME");
    const value = this.subject.name;
    const binding: Binding = { kind: "name", name, value, owner: undefined, span, expression: undefined };
    this.given.set(name, [
      { binding, variable: values.variable(name, types.string) as VariableValue, value: () => value },
    ]);
  }
}

/** Its values are the context's own, so that the expression can go on with them. */
class ScratchCarrier extends Carrier {
  override referenceTo(record: TableRecord): DefValue {
    return this.context.referenceTo(record);
  }
}
