import { TableClass, type TableRecord } from "../records/record.ts";
import type { TemplateArguments } from "../records/template-arguments.ts";
import type { Bindings } from "../resolve/bindings.ts";
import { finalPass } from "../resolve/field-resolver.ts";
import type { Pass } from "../resolve/pass.ts";
import { isConcrete, type InstanceValue, type Value } from "../values/value.ts";
import { bindingsOf, toBindings, type BindingEvent } from "./event-bindings.ts";
import { EventKind, eventsOf, type FinishEvent, type HistoryEvent, type SubstituteEvent } from "../history/events.ts";
import { ReplayEnvironment, resolveOrKeep } from "./replay-environment.ts";
import type { Route } from "../history/writes.ts";

export interface ResolvedParent {
  readonly written: TemplateArguments<TableClass>;
  /** With the bindings of the record's multiclasses and loops substituted. */
  readonly values: readonly Value[];
}

/** The passes over a whole record, and for each of its events how many of them are over by its end. */
interface OwnPasses {
  readonly history: HistoryEvent | undefined;
  readonly passes: readonly (SubstituteEvent | FinishEvent)[];
  readonly counts: ReadonlyMap<HistoryEvent, number>;
  readonly bindings: Map<BindingEvent, Bindings>;
}

/**
 * Takes a value that the load did not keep, such as an argument or an overridden `let`, through the rest of a history.
 * The load may never have resolved it, so whatever would fail or need a new record stays as it is.
 */
export class Carrier extends ReplayEnvironment {
  private readonly levels = new WeakMap<Route, Bindings>();
  private latest: OwnPasses | undefined;

  protected override missingInstance(instance: InstanceValue): Value {
    return instance;
  }

  parentsOf(record: TableRecord): ResolvedParent[] {
    return eventsOf(record.history).flatMap((event) => {
      if (event.kind === EventKind.Instantiate)
        return [{ written: event.subject.arguments, values: event.subject.values }];
      if (event.kind !== EventKind.Inherit) return [];
      const written = event.subject.arguments;
      return [{ written, values: this.carry(record, written.values, event) }];
    });
  }

  /**
   * @param route By which `event` reached the record.
   * @param finalTick Of the final pass. By default its end, just before the record itself can be found.
   */
  carry(
    record: TableRecord,
    values: readonly Value[],
    event: HistoryEvent,
    route?: Route,
    finalTick = record.tick - 1,
  ): readonly Value[] {
    if (values.every(isConcrete)) return values;
    return this.visit(() => {
      let carried = route ? values.map((value) => this.toOwnParent(value, route)) : values;
      const from = route?.first ?? event;
      if (route) carried = this.substituteIn(record, carried, route.first);
      const { passes, counts } = this.passesOf(record);
      for (const each of passes.slice(counts.get(from))) {
        if (each.kind === EventKind.Substitute) carried = this.substituteIn(record, carried, each);
        else carried = this.run(carried, finalTick, finalPass(this, record, undefined));
      }
      return carried;
    });
  }

  /** As the value stands in the class that the record lists. */
  toOwnParent(value: Value, route: Route): Value {
    if (route.outer === undefined || isConcrete(value)) return value;
    const bindings = this.argumentsAt(route, route.outer);
    return this.substitute([value], route.first, route.first.subject.arguments.target, bindings)[0];
  }

  /** A class's arguments in terms of those of the record's own parent, so that one pass spans any depth. */
  private argumentsAt(route: Route, outer: Route): Bindings {
    let bindings = this.levels.get(route);
    if (bindings === undefined) {
      const passed = bindingsOf(route.event, outer.event.subject.arguments.target.nameVariable);
      bindings = toBindings(passed.map(({ name, value }) => ({ name, value: this.toOwnParent(value, outer) })));
      this.levels.set(route, bindings);
    }
    return bindings;
  }

  /** Passes of the same bindings share their results. */
  private substituteIn(record: TableRecord, values: readonly Value[], event: BindingEvent): readonly Value[] {
    const { bindings } = this.passesOf(record);
    if (!bindings.has(event))
      bindings.set(
        event,
        toBindings(bindingsOf(event, record instanceof TableClass ? record.nameVariable : record.name)),
      );
    return this.substitute(values, event, record, bindings.get(event) as Bindings);
  }

  private substitute(
    values: readonly Value[],
    event: BindingEvent,
    record: TableRecord,
    bindings: Bindings,
  ): readonly Value[] {
    return this.run(values, this.clock.tickOf(event.moment), bindings.newPass(this, record));
  }

  private run(values: readonly Value[], tick: number, pass: Pass): readonly Value[] {
    this.clock.now = tick;
    return values.map((value) => resolveOrKeep(value, pass));
  }

  private passesOf({ history }: TableRecord): OwnPasses {
    if (this.latest !== undefined && this.latest.history === history) return this.latest;
    const passes: (SubstituteEvent | FinishEvent)[] = [];
    const counts = new Map<HistoryEvent, number>();
    for (const event of eventsOf(history)) {
      if (event.kind === EventKind.Substitute || event.kind === EventKind.Finish) passes.push(event);
      counts.set(event, passes.length);
    }
    return (this.latest = { history, passes, counts, bindings: new Map() });
  }
}
